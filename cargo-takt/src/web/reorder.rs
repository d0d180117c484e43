//! Puts a module's functions in the order of their names, and drops the names.
//!
//! gzip sees only 32 kB back. In this order the copies of a generic function lie together, and calls go to
//! similar numbers. wasm-bindgen leaves them in order of size.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
    TypeRef,
};

pub fn by_name(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut names) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(own) => names = vec![""; imported + own.count() as usize],
            Payload::CustomSection(section) => {
                let KnownCustom::Name(lists) = section.as_known() else { continue };
                for list in lists {
                    let Name::Function(functions) = list? else { continue };
                    for function in functions {
                        let function = function?;
                        names[function.index as usize] = function.name;
                    }
                }
            }
            _ => {}
        }
    }

    let mut own: Vec<_> = (0..names.len().saturating_sub(imported)).collect();
    own.sort_by_cached_key(|&old| (family(names[imported + old]), names[imported + old]));
    let mut new_index: Vec<_> = (0..(imported + own.len()) as u32).collect();
    own.iter().zip(imported as u32..).for_each(|(old, new)| new_index[imported + old] = new);

    let mut reordered = Module::new();
    Order { own, new_index }.parse_core_module(&mut reordered, Parser::new(0), module)?;
    Ok(reordered.finish())
}

/// What is alike in functions that look alike: the name without generic arguments, and for a common trait's
/// method without its type.
fn family(name: &str) -> String {
    let (mut plain, mut depth) = (String::new(), 0);
    // The arrow of a function's type closes nothing.
    for letter in name.trim_start_matches(['<', '&']).replace("->", "").chars() {
        match letter {
            '<' => depth += 1,
            '>' if depth > 0 => depth -= 1,
            _ if depth == 0 => plain.push(letter),
            _ => {}
        }
    }
    let is_common =
        |method: &&str| ["core", "alloc", "serde"].iter().any(|origin| method.starts_with(origin));
    plain.split_once(" as ").map(|(_, method)| method).filter(is_common).unwrap_or(&plain).into()
}

struct Order {
    /// The module's own functions in their new order, each counted from its first.
    own: Vec<usize>,
    /// Of every function, the imported ones too.
    new_index: Vec<u32>,
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_index[old as usize])
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.own.iter().for_each(|&index| _ = new.function(types[index]));
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.own
            .clone()
            .into_iter()
            .try_for_each(|index| self.parse_function_body(new, bodies[index].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, NameMap, NameSection, TypeSection,
        ValType,
    };

    use super::*;

    /// One import, and for each of `own` a function with that type, which calls that function.
    fn module(own: [(u32, u32); 3], exported: u32) -> Module {
        let (mut types, mut functions, mut code) =
            (TypeSection::new(), FunctionSection::new(), CodeSection::new());
        types.ty().function([], []);
        types.ty().function([ValType::I32], []);
        for (kind, callee) in own {
            let mut body = Function::new([]);
            body.instructions().call(callee).end();
            functions.function(kind);
            code.function(&body);
        }
        let mut module = Module::new();
        module.section(&types).section(ImportSection::new().import("page", "log", EntityType::Function(0)));
        module.section(&functions).section(ExportSection::new().export("main", ExportKind::Func, exported));
        module.section(&code);
        module
    }

    #[test]
    fn a_family_has_no_generic_arguments_and_a_common_trait_no_type() {
        assert_eq!(family("<a::List<fn() -> u8>>::push::<b::Id<u8>>"), "a::List>::push::");
        assert_eq!(family("<a::List<u8> as core::fmt::Debug>::fmt"), "core::fmt::Debug>::fmt");
        assert_eq!(family("<a::List as b::Draw>::draw"), "a::List as b::Draw>::draw");
    }

    #[test]
    fn calls_exports_and_types_follow_their_functions() {
        let (mut before, mut names, mut section) =
            (module([(1, 2), (0, 3), (0, 0)], 1), NameMap::new(), NameSection::new());
        ["z", "c", "a", "b"].into_iter().zip(0..).for_each(|(name, index)| names.append(index, name));
        section.functions(&names);
        before.section(&section);
        assert_eq!(by_name(before.as_slice()).unwrap(), module([(0, 2), (0, 0), (1, 1)], 3).finish());
    }
}
