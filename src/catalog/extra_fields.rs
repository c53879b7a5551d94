//! The fields that games add to a pack or a dungeon, beside the engine's own.
//!
//! Serde's `flatten` would buffer them, which loses RON's enums and the place of every mistake.

use std::fmt;
use std::sync::OnceLock;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::ser::SerializeStruct;

use crate::file::Identifier;

/// Fields that are stored among those of another struct.
pub(crate) trait ExtraFields: Default {
    fn names() -> Vec<&'static str>;

    /// Takes the next value of `map`, if the field called `name` is one of its own.
    fn read<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error>;

    fn write<S: SerializeStruct>(&self, sink: &mut S) -> Result<(), S::Error>;
}

impl ExtraFields for () {
    fn names() -> Vec<&'static str> {
        Vec::new()
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, _: &str, _: &mut A) -> Result<(), A::Error> {
        Ok(())
    }

    fn write<S: SerializeStruct>(&self, _: &mut S) -> Result<(), S::Error> {
        Ok(())
    }
}

/// Where one struct keeps the names of its own fields and then the extra ones, since serde wants
/// them to be static.
pub(crate) type FieldNames = OnceLock<Vec<&'static str>>;

/// Wraps a deserializer, and then its visitor and its map, so that a struct's derived code sees
/// only its own fields, and the others go to `extra`.
pub(crate) struct WithExtraFields<'a, T, E> {
    inner: T,
    extra: &'a mut E,
    names: &'static FieldNames,
    seen: Vec<&'static str>,
}

impl<'a, T, E> WithExtraFields<'a, T, E> {
    pub fn new(inner: T, extra: &'a mut E, names: &'static FieldNames) -> Self {
        Self { inner, extra, names, seen: Vec::new() }
    }
}

impl<'de, D: Deserializer<'de>, E: ExtraFields> Deserializer<'de> for WithExtraFields<'_, D, E> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        own: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let all = self.names.get_or_init(|| [own, &E::names()].concat());
        let visitor = WithExtraFields::new(visitor, self.extra, self.names);
        self.inner.deserialize_struct(name, all, visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, D::Error> {
        Err(de::Error::custom("only a struct has extra fields"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>, E: ExtraFields> Visitor<'de> for WithExtraFields<'_, V, E> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(WithExtraFields::new(map, self.extra, self.names))
    }
}

impl<'de, A: MapAccess<'de>, E: ExtraFields> MapAccess<'de> for WithExtraFields<'_, A, E> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let all = self.names.get().map_or(&[][..], Vec::as_slice);
        while let Some(Identifier::Named(key)) = self.inner.next_key()? {
            let known = all.iter().copied().find(|&name| name == key);
            let name = known.ok_or_else(|| de::Error::unknown_field(&key, all))?;
            if !E::names().contains(&name) {
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
            if self.seen.contains(&name) {
                return Err(de::Error::duplicate_field(name));
            }
            self.seen.push(name);
            self.extra.read(name, &mut self.inner)?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}
