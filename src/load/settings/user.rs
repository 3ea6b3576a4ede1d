//! The user's own settings, which hold in every folder.

use std::fs;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::MAX_BYTES;
use crate::error::{Error, IoContext, Result};
use crate::files;
use crate::home::{self, Contents, write_atomically};

const FORMAT: i64 = 1;
const COLLECTION: &str = "collection";

/// Keys that this version does not know are kept.
pub(crate) struct UserSettings {
    file: PathBuf,
    table: Table,
}

impl UserSettings {
    pub(crate) fn read() -> Result<Self> {
        let file = home::folder_for(Contents::Settings)?.join("settings.toml");
        let text = file
            .exists()
            .then(|| files::read_text(&file, MAX_BYTES))
            .transpose()?;
        let name = file.display();
        let table: Table =
            (text.unwrap_or_default().parse()).map_err(|error: toml::de::Error| {
                Error::Usage(format!("{name}: {}", error.message()))
            })?;
        if let Some(format) = table
            .get("format")
            .filter(|it| it.as_integer() != Some(FORMAT))
        {
            return Err(Error::Usage(tr!(
                "{name}: this banrye reads format {FORMAT}, not {format}; a newer one may read it",
                "{name}: 이 banrye는 형식 {FORMAT}만 읽습니다. 형식 {format}에는 새 버전이 필요합니다"
            )));
        }
        Ok(Self { file, table })
    }

    pub(crate) fn file(&self) -> &Path {
        &self.file
    }

    pub(crate) fn collection(&self) -> Option<PathBuf> {
        Some(files::folder_of(&self.file).join(self.table.get(COLLECTION)?.as_str()?))
    }

    /// `folder` must be absolute.
    pub(crate) fn set_collection(&mut self, folder: Option<&Path>) -> Result<()> {
        match folder {
            Some(folder) => {
                let value = Value::try_from(folder).map_err(std::io::Error::other);
                self.table.insert(COLLECTION.to_owned(), value.at(folder)?)
            }
            None => self.table.remove(COLLECTION),
        };
        self.table.insert("format".to_owned(), FORMAT.into());
        fs::create_dir_all(files::folder_of(&self.file)).at(&self.file)?;
        write_atomically(&self.file, self.table.to_string().as_bytes())
    }
}
