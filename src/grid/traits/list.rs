//! A set of traits as a file lists it.

use std::fmt;

use serde::de::{EnumAccess, Error, IntoDeserializer, VariantAccess, Visitor, value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{NameSet, Trait, Traits};
use crate::file::Identifier;

const CUSTOM: &str = "Custom";

/// A custom trait is spelt out, so that a mistyped name of the engine's is still refused.
#[derive(Serialize)]
#[serde(rename = "Trait")]
enum Listed {
    Custom(String),
    #[serde(untagged)]
    Engine(Trait),
}

impl Serialize for Traits {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        let custom = self.custom().map(|name| Listed::Custom(name.to_owned()));
        Vec::from_iter(self.iter().map(Listed::Engine).chain(custom)).serialize(sink)
    }
}

impl<'de> Deserialize<'de> for Traits {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let (mut traits, mut custom) = (Self::NONE, Vec::new());
        for listed in Vec::deserialize(source)? {
            match listed {
                Listed::Engine(one) => traits = traits.with(one),
                Listed::Custom(name) => custom.push(name),
            }
        }
        if custom.len() > Self::MAX_CUSTOM {
            let limit = Self::MAX_CUSTOM;
            let cause = format_args!("there are more than the limit of {limit} custom traits");
            return Err(Error::custom(cause));
        }
        Ok(Self { custom: NameSet::of(custom.iter().map(String::as_str)), ..traits })
    }
}

impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_enum("Trait", &[], ListedVisitor)
    }
}

struct ListedVisitor;

impl<'de> Visitor<'de> for ListedVisitor {
    type Value = Listed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a trait, such as Road or Custom(\"flammable\"),")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Listed, A::Error> {
        let (Identifier::Named(name), content) = data.variant()?;
        if name == CUSTOM {
            let name: String = content.newtype_variant()?;
            return match name.trim().is_empty() {
                true => Err(Error::custom("a custom trait needs a name")),
                false => Ok(Listed::Custom(name)),
            };
        }
        let one = Trait::deserialize(name.into_deserializer()).map_err(|error: value::Error| {
            Error::custom(format_args!("{error}, or a trait of your own as {CUSTOM}(\"name\")"))
        })?;
        content.unit_variant().map(|()| Listed::Engine(one))
    }
}
