//! Saving a file that several users share changes nobody's access to it.

#![cfg(target_os = "linux")]

use crate::shell::Shell;

/// `as USER GROUP COMMAND` runs a command as a user who is in one group besides their own.
const PRELUDE: &str = r#"root=$([ "$(id -u)" = 0 ] || echo sudo)
as() { user=$1 group=$2; shift 2; $root setpriv --reuid $user --regid $user --groups $group "$@"; }
"#;

const SAVE: &str = "./pots test --random 1 --save-baseline b ./pots";

/// A folder with the baseline `b`, whose access has been set up by `commands`, run as root.
fn with_shared_baseline(commands: &str) -> Shell {
    let shell = Shell::new();
    let first_save = "./pots test --suite sample --save-baseline b ./pots";
    let script = format!(
        r#"{PRELUDE} cp "$(command -v pots)" . && chmod 777 . && {first_save} &&
        $root sh -ec '{commands}'"#
    );
    shell.run(&script).expect(0, &[]);
    shell
}

/// Who can read and write `b`, among users in and out of the group 4000.
fn access(shell: &Shell) -> String {
    let script = r#"for who in '4001 4001' '4002 4002' '4003 4000' '4004 4004' '4005 4005'; do
        for right in r w; do if as $who test -$right b; then echo "$who $right"; fi; done
    done"#;
    shell.run(&format!("{PRELUDE}{script}")).output()
}

#[test]
#[ignore = "needs root or sudo, setfacl, and setpriv from util-linux"]
fn the_old_owner_and_group_keep_their_rights_and_nobody_gains_any() {
    for (grant, saver) in [
        ("chmod 600 b; setfacl -m u:4002:rw b", "4002 4002"),
        ("chmod 640 b; setfacl -m u:4002:rw,u:4004:r b", "4002 4002"),
        ("chmod 660 b; setfacl -m u:4002:rw,u:4001:- b", "4002 4002"),
        ("chmod 440 b; setfacl -m u:4002:rw b", "4002 4002"),
        ("chmod 646 b; setfacl -m u:4004:rw,m::r b", "4002 4002"),
        ("chmod 660 b", "4003 4000"),
        ("chmod 660 b", "4001 4001"),
    ] {
        let shell = with_shared_baseline(&format!("chown 4001:4000 b; {grant}"));
        let before = access(&shell);
        assert!(before.contains("4001 r"), "{before}");
        shell.run(&format!("{PRELUDE}as {saver} {SAVE}")).expect(0, &["Saved"]);
        assert_eq!(access(&shell), before, "{grant}");
    }
}

#[test]
#[ignore = "needs root or sudo, setfacl, and user namespaces"]
fn access_that_a_user_namespace_cannot_keep_is_refused_before_the_run() {
    for grant in [
        "setfacl -m u:4001:rw b",
        "setfacl -m g:4000:r b",
        "chgrp 4000 b; chmod 660 b",
        "setfacl -m u:$(stat -c %u b):rw b; chown 4001 b",
    ] {
        let shell = with_shared_baseline(grant);
        let state = || shell.run("ls -A; getfacl -n b; cksum b").output();
        let before = state();
        let ran = shell.run("unshare -Ur ./pots test --save-baseline b touch ran");
        ran.expect(2, &["take away someone's access", "this user namespace does not map"]);
        assert_eq!(state(), before, "{grant}");
    }
}

#[test]
#[ignore = "needs root or sudo, setfacl, and user namespaces"]
fn a_user_namespace_saves_a_file_whose_access_it_can_keep() {
    for grant in [
        "setfacl -m u:$(stat -c %u b):r b",
        "chown 4001:4000 b; chmod 666 b",
        "chown 4001 b; chmod 660 b",
    ] {
        let shell = with_shared_baseline(grant);
        let rights = || shell.run("getfacl -n --omit-header b").output();
        let before = rights();
        shell.run(&format!("unshare -Ur {SAVE}")).expect(0, &["Saved"]);
        assert_eq!(rights(), before, "{grant}");
    }
}
