//! One Fluent file.

use std::collections::HashMap;
use std::rc::Rc;

use engine_core::assets::Assets;
use engine_core::{Result, warn_once};
use fluent_bundle::{FluentArgs, FluentBundle, FluentError, FluentResource};
use fluent_syntax::ast::Entry;

use super::Argument;

/// In one message. Fluent's parser recurses at each, so a file could otherwise overflow the stack.
const MOST_BRACKETS: usize = 200;

pub(super) struct Language {
    pub code: String,
    pub path: String,
    bundle: FluentBundle<Rc<FluentResource>>,
    /// Every message and attribute as it reads without variables, and what that lacks.
    plain: HashMap<String, (String, Option<FluentError>)>,
}

impl Language {
    pub fn read(assets: &dyn Assets, path: &str, code: &str) -> Result<Self> {
        let locale =
            code.parse().map_err(|_| format!("{code:?} is not a language's code, such as \"pt-BR\""))?;
        let resource = Rc::new(parse(&assets.read(path)?).map_err(|fault| format!("{path}: {fault}"))?);
        let mut bundle = FluentBundle::new(vec![locale]);
        // The marks that isolate a variable's direction are in few fonts.
        bundle.set_use_isolating(false);
        bundle.add_builtins().map_err(|fault| format!("{path}: {fault}"))?;
        bundle.add_resource(resource.clone()).map_err(|faults| format!("{path}: {}", faults[0]))?;

        let mut plain = HashMap::new();
        for entry in resource.entries() {
            let Entry::Message(message) = entry else { continue };
            let name = message.id.name;
            let attributes =
                message.attributes.iter().map(|one| (format!("{name}.{}", one.id.name), &one.value));
            for (key, pattern) in message.value.iter().map(|value| (name.into(), value)).chain(attributes) {
                let mut faults = Vec::new();
                let text = bundle.format_pattern(pattern, None, &mut faults).into_owned();
                plain.insert(key, (text, faults.into_iter().next()));
            }
        }
        Ok(Self { code: code.into(), path: path.into(), bundle, plain })
    }

    pub fn plain<'a>(&'a self, key: &'a str) -> &'a str {
        let Some((text, fault)) = self.plain.get(key) else { return self.missing(key) };
        self.warn_of(key, fault.as_ref());
        text
    }

    pub fn format(&self, key: &str, arguments: &[(&str, Argument)]) -> Rc<str> {
        let pattern = match key.split_once('.') {
            Some((name, attribute)) => self
                .bundle
                .get_message(name)
                .and_then(|message| Some(message.get_attribute(attribute)?.value())),
            None => self.bundle.get_message(key).and_then(|message| message.value()),
        };
        let Some(pattern) = pattern else { return self.missing(key).into() };
        let arguments: FluentArgs =
            arguments.iter().map(|(name, value)| (*name, value.to_fluent())).collect();
        let mut faults = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&arguments), &mut faults);
        self.warn_of(key, faults.first());
        text.into()
    }

    fn missing<'a>(&self, key: &'a str) -> &'a str {
        warn_once!("{} has no message {key:?}", self.path);
        key
    }

    fn warn_of(&self, key: &str, fault: Option<&FluentError>) {
        if let Some(fault) = fault {
            warn_once!("{}: in {key:?}: {fault}", self.path);
        }
    }
}

fn parse(file: &[u8]) -> Result<FluentResource> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    if is_malformed {
        return Err("it is not UTF-8, nor UTF-16 with a byte-order mark".into());
    }
    // With the other line ends, Fluent splits and trims a text of several lines differently.
    let text = text.replace("\r\n", "\n");
    check_brackets(&text)?;
    FluentResource::try_new(text).map_err(|(resource, faults)| {
        let before = resource.source().bytes().take(faults[0].pos.start);
        format!("line {}: {}", 1 + before.filter(|byte| *byte == b'\n').count(), faults[0]).into()
    })
}

fn check_brackets(text: &str) -> Result {
    let is_name = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let mut brackets = 0;
    for (number, line) in (1..).zip(text.lines()) {
        if line.split_once('=').is_some_and(|(before, _)| is_name(before.trim_end())) {
            brackets = 0;
        }
        brackets += if line.starts_with('#') { 0 } else { line.matches(['{', '(']).count() };
        if brackets > MOST_BRACKETS {
            return Err(format!("line {number}: a message has over {MOST_BRACKETS} opening brackets").into());
        }
    }
    Ok(())
}
