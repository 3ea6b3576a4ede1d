//! The user's own settings, which hold in every folder.

use std::fs;
use std::path::{Path, PathBuf};

use toml::{Spanned, Table, Value};

use super::MAX_BYTES;
use crate::error::{Error, IoContext, Result};
use crate::files;
use crate::home::{self, Contents, write_atomically};

const FORMAT: i64 = 1;
const COLLECTION: &str = "collection";

/// A change keeps the rest of the file as it is, with its comments and unknown keys.
pub(crate) struct UserSettings {
    file: PathBuf,
    text: String,
    table: Table,
}

impl UserSettings {
    fn locate() -> Result<PathBuf> {
        Ok(home::folder_for(Contents::Settings)?.join("settings.toml"))
    }

    /// Renames a file that is not TOML, and returns its new name.
    pub(crate) fn set_aside_if_damaged() -> Result<Option<PathBuf>> {
        let file = Self::locate()?;
        let text = files::read_text(&file, MAX_BYTES);
        if !file.is_file() || text.is_ok_and(|text| text.parse::<Table>().is_ok()) {
            return Ok(None);
        }
        let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}.toml")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&file, &aside).at(&file).map(|()| Some(aside))
    }

    pub(crate) fn read() -> Result<Self> {
        let file = Self::locate()?;
        let text = file
            .exists()
            .then(|| files::read_text(&file, MAX_BYTES))
            .transpose()?
            .unwrap_or_default();
        let name = file.display();
        let table: Table =
            text.parse().map_err(|error: toml::de::Error| {
                Error::Usage(tr!(
"{name} is damaged: {}. Mend it, or run `banrye collection forget` to set it aside",
"{name} 파일이 손상되었습니다: {}. 고치거나, `banrye collection forget`으로 치워 두세요",
error.message().trim_end()))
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
        Ok(Self { file, text, table })
    }

    pub(crate) fn file(&self) -> &Path {
        &self.file
    }

    pub(crate) fn collection(&self) -> Option<PathBuf> {
        Some(files::folder_of(&self.file).join(self.table.get(COLLECTION)?.as_str()?))
    }

    /// `folder` must be absolute.
    pub(crate) fn set_collection(&mut self, folder: Option<&Path>) -> Result<()> {
        #[derive(serde::Deserialize)]
        struct Known {
            collection: Option<Spanned<Value>>,
        }
        let value = folder
            .map(|folder| {
                Value::try_from(folder)
                    .map_err(std::io::Error::other)
                    .at(folder)
            })
            .transpose()?;
        let old = toml::from_str(&self.text)
            .ok()
            .and_then(|it: Known| it.collection);
        match (old.map(|old| old.span()), value) {
            (Some(old), Some(value)) => self.text.replace_range(old, &value.to_string()),
            (Some(old), None) => {
                let start = self.text[..old.start].rfind('\n').map_or(0, |end| end + 1);
                self.text.replace_range(start..old.end, "");
            }
            (None, Some(value)) => self
                .text
                .insert_str(0, &format!("{COLLECTION} = {value}\n")),
            (None, None) => return Ok(()),
        }
        if !self.table.contains_key("format") {
            self.text.insert_str(0, &format!("format = {FORMAT}\n"));
        }
        fs::create_dir_all(files::folder_of(&self.file)).at(&self.file)?;
        // The file may be a link into the user's dotfiles.
        write_atomically(&files::resolved(&self.file), self.text.as_bytes())?;
        Self::read().map(|settings| *self = settings)
    }
}
