//! Which files a child may read, execute and write.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, make_bitflags,
};

use crate::run::launch::{Launch, Role};

const VERSION: ABI = ABI::V5;

/// Installed software and facts about the hardware. Not all of `/usr`: people work in `/usr/src`.
const SYSTEM: &str = "
    /bin /lib /lib32 /lib64 /usr/bin /usr/include /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share
    /usr/local/bin /usr/local/include /usr/local/lib /usr/local/lib64 /usr/local/libexec
    /nix/store /home/linuxbrew/.linuxbrew /etc/ld.so.cache /etc/localtime /etc/crypto-policies
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu";

pub(super) struct FileRules {
    system: Vec<PathFd>,
    signal_scope: bool,
}

impl FileRules {
    pub(super) fn new(signal_scope: bool) -> Self {
        let system = SYSTEM
            .split_whitespace()
            .filter_map(|path| PathFd::new(path).ok())
            .collect();
        Self {
            system,
            signal_scope,
        }
    }

    pub(super) fn enforce(&self, work: &Path, launch: &Launch) -> Result<(), RulesetError> {
        let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(VERSION))?;
        if self.signal_scope {
            ruleset = ruleset.scope(Scope::Signal)?;
        }
        let mut ruleset = ruleset.create()?;
        let read = AccessFs::from_read(VERSION);
        for path in &self.system {
            ruleset = ruleset.add_rule(PathBeneath::new(path, read))?;
        }
        let write = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});
        let own = [
            (Path::new("/proc/self"), read),
            (Path::new("/dev/null"), write),
            (
                work,
                if launch.limits.may_write {
                    read | write | in_scratch(launch.limits.role)
                } else {
                    read
                },
            ),
        ];
        for (path, access) in launch
            .readable
            .iter()
            .map(PathBuf::as_path)
            .map(|path| (path, read))
            .chain(own)
        {
            if let Ok(path) = PathFd::new(path) {
                ruleset = ruleset.add_rule(PathBeneath::new(path, access))?;
            }
        }
        ruleset.restrict_self().map(drop)
    }
}

fn in_scratch(role: Role) -> BitFlags<AccessFs> {
    match role {
        Role::Solution => AccessFs::MakeReg.into(),
        Role::Tool => {
            make_bitflags!(AccessFs::{MakeReg | MakeDir | MakeSym | RemoveFile | RemoveDir | Refer})
        }
    }
}
