//! CBOR, with errors that name the field.

use serde::de::{DeserializeOwned, Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Result;

/// `value` as CBOR.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map(|()| bytes).map_err(|error| match error {
        ciborium::ser::Error::Value(cause) => cause.into(),
        ciborium::ser::Error::Io(cause) => cause.into(),
    })
}

/// Reads a value. An error gives the path of the field, which begins with `name`; on the web, only `name`.
pub fn decode<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T> {
    ciborium::from_reader(bytes).map_err(|error| {
        // Tracing takes a second copy of the code that reads `T`, which was 200 kB of the sample's page.
        let traces = cfg!(not(target_family = "wasm"));
        explain(name, error, if traces { ciborium::from_reader::<Traced<T>, _>(bytes).err() } else { None })
    })
}

/// Refuses what [`decode`] could not read for its depth.
pub fn check_depth(bytes: &[u8]) -> Result {
    let skimmed = ciborium::de::from_reader_with_recursion_limit(bytes, DEEPEST);
    skimmed.map(|IgnoredAny| ()).map_err(|error| explain("", error, None))
}

/// ciborium reads 256 levels, and takes one more for an enum's variant than skimming does.
const DEEPEST: usize = 255;

type Error = ciborium::de::Error<std::io::Error>;

/// Keeping the path is slow, so only a value that has failed is read this way.
struct Traced<T>(std::marker::PhantomData<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Traced<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let traced = serde_path_to_error::deserialize::<_, T>(deserializer);
        traced.map(|_| Self(std::marker::PhantomData)).map_err(|error| D::Error::custom(error.path()))
    }
}

fn explain(name: &str, error: Error, traced: Option<Error>) -> crate::Error {
    let cause = match error {
        Error::Semantic(_, cause) => cause,
        Error::Io(_) => return "it is cut short".into(),
        Error::Syntax(at) => return format!("it is damaged at byte {at}").into(),
        Error::RecursionLimitExceeded => {
            return format!("its lists and structs nest more than {DEEPEST} deep").into();
        }
    };
    let inner = if let Some(Error::Semantic(_, path)) = traced { path } else { String::new() };
    match format!("{name}.{inner}").replace(".[", "[").trim_matches('.') {
        "" => cause.into(),
        path => format!("`{path}`: {cause}").into(),
    }
}
