//! `edit`: the level editor.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, board_options::puzzle_named, output, play::is_on_terminal, supervised};
use crate::{
    features::{
        editor::{Document, Draft},
        host::Host,
    },
    ui::{self, Theme},
};

#[derive(Args, Clone, Debug)]
#[command(after_help = "Examples:\n  knights-tour edit\n  knights-tour edit today.txt --rule zip")]
pub(super) struct EditArgs {
    /// A level file or a board file, which need not exist yet [default: your last unsaved draft]
    file: Option<PathBuf>,
    /// Read the file's marks under this rule; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]", requires = "file")]
    rule: Vec<String>,
    /// Begin with a copy of the puzzle or level with this ID, or of a daily by its date
    #[arg(long, value_name = "ID", conflicts_with = "file")]
    puzzle: Option<String>,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

impl EditArgs {
    pub fn run(&self, host: &Host) -> Result<(), Failure> {
        if !is_on_terminal() {
            return Err("the editor needs a terminal for both input and output. A level is a text \
                        file that any editor can write, and check --pack FILE gives the verdict on it"
                .into());
        }
        let (options, own_host) = (self.clone(), host.clone());
        let document = supervised(move |_| match &options.file {
            Some(file) => Ok(Document::open(file, &options.rule, &own_host)?),
            None if let Some(text) = &options.puzzle => {
                let level = puzzle_named(text, &own_host)?;
                level.variant.check_for_play()?;
                Ok(Document::of(Draft::of(&level), &own_host))
            }
            None => Ok(Document::latest(&own_host)),
        })?;
        let (exit, last_word) = ui::edit(document, host, Theme::detect(self.ascii))?;
        let printed = output::print(&last_word);
        Failure::on_signal(&exit)?;
        Ok(printed?)
    }
}
