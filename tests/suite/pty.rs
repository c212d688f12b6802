//! Runs a program in a pseudo-terminal, and reads its screen.

use std::{
    io::{Read, Write},
    path::Path,
    sync::mpsc::{Receiver, channel},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{PATIENCE, PROGRAM};

pub struct Pty {
    parser: vt100::Parser,
    output: Receiver<Vec<u8>>,
    input: Box<dyn Write + Send>,
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    /// Every byte that the program has written.
    pub raw: Vec<u8>,
}

/// `program` on a colour terminal, with its saves under `home`.
pub fn command(
    program: impl AsRef<std::ffi::OsStr>,
    home: &Path,
    arguments: &str,
) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments.split_whitespace());
    command.cwd(home);
    command.env_clear();
    command.env("HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    command
}

/// The autosaves of the stock program under `home`, oldest first.
pub fn saves(home: &Path) -> Vec<std::path::PathBuf> {
    let state =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
    let files = home
        .join(state)
        .join("knights-tour")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut saves: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|extension| extension == "txt")).collect();
    saves.sort();
    saves
}

/// Closes the terminal once the game has drawn on it, and gives the exit code.
pub fn hang_up_on(command: CommandBuilder) -> u32 {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (mut reader, mut seen) = (pair.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&seen).contains("quit") {
        let mut bytes = [0; 4096];
        let count = reader.read(&mut bytes).unwrap();
        seen.extend(&bytes[..count]);
    }
    drop((reader, pair));
    child.wait().unwrap().exit_code()
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Pty {
    /// The real binary at 80x24.
    pub fn game(home: &Path, arguments: &str) -> Self {
        Self::spawn(command(PROGRAM, home, arguments), 80, 24)
    }

    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(cols, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while reader
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {
            }
        });
        let (parser, input) = (
            vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            pair.master.take_writer().unwrap(),
        );
        Self { parser, output, input, master: pair.master, child, raw: Vec::new() }
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    /// Has the terminal say that its size is 0x0.
    pub fn forget_size(&mut self) -> &mut Self {
        self.master.resize(size(0, 0)).unwrap();
        self
    }

    fn read(&mut self) -> bool {
        let Ok(bytes) = self.output.recv_timeout(PATIENCE) else { return false };
        self.parser.process(&bytes);
        self.raw.extend(bytes);
        true
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        // A frame ends by hiding or placing the cursor. Until then the screen is half drawn.
        let is_whole = |pty: &Self| {
            !pty.screen().alternate_screen()
                || pty.raw.ends_with(b"\x1B[?25l")
                || (!pty.screen().hide_cursor() && pty.raw.ends_with(b"H"))
        };
        while !(holds(self) && is_whole(self)) {
            assert!(self.read(), "never saw {what:?} in:\n{}", self.text());
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| pty.text().contains(words))
    }

    /// The column and row at which `words` first stand.
    pub fn find(&self, words: &str) -> (u16, u16) {
        let text = self.text();
        let place = |(row, line): (u16, &str)| {
            Some((line[..line.find(words)?].chars().count() as u16, row))
        };
        (0..).zip(text.lines()).find_map(place).unwrap()
    }

    /// Whether the terminal is as a shell expects it.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        let is_plain =
            !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste();
        is_plain
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && modes.contains("ICANON")
    }

    /// Waits for the program to end, and gives its exit code.
    pub fn exit_code(&mut self) -> u32 {
        self.ending().exit_code()
    }

    pub fn ending(&mut self) -> portable_pty::ExitStatus {
        while self.read() {}
        self.child.wait().unwrap()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|ended| ended.is_none()) {
            let _ = self.child.kill();
        }
    }
}
