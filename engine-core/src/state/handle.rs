//! How ids look to serde: as marked bytes, which can be found again in any encoded value.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use slotmap::{Key, KeyData};

use crate::assets::AssetId;

/// It is no UTF-8, so no text holds it.
const MARK: [u8; 7] = *b"\xFFTakt\xFEi";

/// What an id names. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is an id type")]
pub enum Kind {
    Body = 0,
    Joint = 1,
    Image = 2,
    Sheet = 3,
    Font = 4,
    Shader = 5,
    Map = 6,
}

/// Any id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle {
    /// Its type.
    pub kind: Kind,
    /// Its number.
    pub key: KeyData,
}

impl Handle {
    /// What serde is given.
    #[inline]
    pub fn to_bytes(self) -> [u8; 16] {
        let mut bytes = [self.kind as u8; 16];
        bytes[..7].copy_from_slice(&MARK);
        bytes[8..].copy_from_slice(&self.key.as_ffi().to_le_bytes());
        bytes
    }

    /// The id that these bytes are, if any.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&kind, key) = bytes.strip_prefix(&MARK)?.split_first()?;
        let key = KeyData::from_ffi(u64::from_le_bytes(key.try_into().ok()?));
        Some(Self { kind: Kind::from_repr(kind)?, key })
    }

    /// The asset that it names, unless it is of physics.
    pub fn asset(self) -> Option<AssetId> {
        match self.kind {
            Kind::Body | Kind::Joint => None,
            Kind::Image => Some(AssetId::Image(self.key.into())),
            Kind::Sheet => Some(AssetId::Sheet(self.key.into())),
            Kind::Font => Some(AssetId::Font(self.key.into())),
            Kind::Shader => Some(AssetId::Shader(self.key.into())),
            Kind::Map => Some(AssetId::Map(self.key.into())),
        }
    }

    /// The id of an asset.
    pub fn of(asset: AssetId) -> Self {
        let (kind, key) = match asset {
            AssetId::Image(id) => (Kind::Image, id.data()),
            AssetId::Sheet(id) => (Kind::Sheet, id.data()),
            AssetId::Font(id) => (Kind::Font, id.data()),
            AssetId::Shader(id) => (Kind::Shader, id.data()),
            AssetId::Map(id) => (Kind::Map, id.data()),
        };
        Self { kind, key }
    }

    /// An id of the same type, with this number.
    #[must_use]
    pub fn numbered(self, number: u64) -> Self {
        Self { key: KeyData::from_ffi(number), ..self }
    }

    /// Gives each id in `encoded` the key that `key_for` has for it.
    pub fn replace_all(encoded: &mut [u8], mut key_for: impl FnMut(Self) -> KeyData) {
        let (finder, mut rest) = (memchr::memmem::Finder::new(&MARK), encoded);
        while let Some(start) = finder.find(rest)
            && let Some((bytes, after)) = rest[start..].split_first_chunk_mut()
        {
            if let Some(handle) = Self::from_bytes(bytes) {
                *bytes = Self { key: key_for(handle), ..handle }.to_bytes();
            }
            rest = after;
        }
    }
}

impl Kind {
    pub(crate) fn read<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<KeyData, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Kind {
    type Value = KeyData;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a {self:?}Id")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<KeyData, E> {
        let handle = Handle::from_bytes(bytes).filter(|handle| handle.kind == self);
        handle
            .map(|handle| handle.key)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Other("other bytes"), &self))
    }

    /// Bytes, in a format that has none.
    fn visit_seq<A: de::SeqAccess<'de>>(self, bytes: A) -> Result<KeyData, A::Error> {
        self.visit_bytes(&<[u8; 16]>::deserialize(de::value::SeqAccessDeserializer::new(bytes))?)
    }

    /// Saves may also hold an id as slotmap writes it.
    fn visit_map<A: de::MapAccess<'de>>(self, fields: A) -> Result<KeyData, A::Error> {
        KeyData::deserialize(de::value::MapAccessDeserializer::new(fields))
    }
}

/// Declares a slotmap key that serde sees as a [`Handle`].
macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident: $kind:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(slotmap::KeyData);

        impl From<slotmap::KeyData> for $name {
            #[inline]
            fn from(key: slotmap::KeyData) -> Self {
                Self(key)
            }
        }

        #[expect(unsafe_code, reason = "slotmap's own macro would also choose the serde form")]
        // SAFETY: the trait asks that every method acts as on the `KeyData` that the key was made from.
        unsafe impl slotmap::Key for $name {
            #[inline]
            fn data(&self) -> slotmap::KeyData {
                self.0
            }
        }

        impl serde::Serialize for $name {
            #[inline]
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                use $crate::state::handle::{Handle, Kind};
                serializer.serialize_bytes(&Handle { kind: Kind::$kind, key: self.0 }.to_bytes())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::state::handle::Kind::$kind.read(deserializer).map(Self)
            }
        }
    };
}
pub(crate) use id_type;
