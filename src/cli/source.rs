//! Reading a command's file, with the options that every such command has.

use std::path::Path;

use clap::Args;

use super::{Failure, warn};
use crate::dungeon::{Dungeon, Role};
use crate::file::Guard;
use crate::format::{self, Format, LevelSet, Loaded, Options};
use crate::words::listed;

#[derive(Args)]
pub(super) struct Source {
    /// Gives a layer a role: ground, road, water, solid, decoration, detail or overhead. Repeatable
    #[arg(long = "layer", value_name = "NAME=ROLE", value_parser = layer)]
    pub roles: Vec<(String, Role)>,
}

fn layer(text: &str) -> Result<(String, Role), String> {
    let (name, role) =
        text.rsplit_once('=').ok_or("a layer's role is NAME=ROLE, as in Walls=solid")?;
    let roles = listed(Role::ALL.iter().map(|role| role.name().to_owned()), "or");
    Ok((name.to_owned(), role.trim().parse().map_err(|_| format!("the role must be {roles}"))?))
}

impl Source {
    /// Reads a file of any format, and prints its warnings.
    pub fn read(&self, path: &Path) -> Result<Loaded, Failure> {
        let loaded = format::read_with_roles(path, &self.roles)?;
        loaded.warnings.iter().for_each(|warning| warn(path, warning));
        Ok(loaded)
    }

    /// Gives the roles to the layers of every level that has them.
    pub fn give_roles(&self, levels: &mut LevelSet) -> Result<(), Failure> {
        Ok(self.roles.iter().try_for_each(|(name, role)| levels.set_layer_role(name, *role))?)
    }

    /// Reads `source`, to be written to `output`, and adds to `options` what that must not replace.
    pub fn read_for(
        &self,
        source: &Path,
        output: &Path,
        options: Options,
    ) -> Result<(Dungeon, Options), Failure> {
        // Bad usage is refused before a large file is read.
        let format = Format::for_writing(output, &options)?;
        let loaded = self.read(source)?;
        // An untouched tileset of the source's may be written again, but only as a tileset.
        Guard::default().protecting(loaded.companions).check(output)?;
        // Only a native file holds all that another native file does, so only that may be replaced.
        let keeps_all = loaded.format.is_native() && format.is_native();
        let guard = Guard::default().protecting((!keeps_all).then(|| source.to_owned()));
        Ok((loaded.dungeon, Options { guard, ..options }))
    }
}
