"""`cmake --install`, the .deb and the tarball: each is unpacked outside the checkout, and lints an example."""

import shutil
import subprocess
import tarfile

import pytest

from support.manual import block_with
from support.programs import ROOT, require

pytestmark = pytest.mark.slow

CONTENTS = [
    "bin/hooklint",
    "bin/hooklint-post-renderer",
    "share/man/man1/hooklint.1",
    "share/bash-completion/completions/hooklint.bash",
    "share/zsh/site-functions/_hooklint",
    "share/fish/vendor_completions.d/hooklint.fish",
    "share/hooklint/schemas/config.schema.json",
]


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with the packages and the README's installation. The build is removed, so nothing can use it."""
    folder = tmp_path_factory.mktemp("packages")
    require("cmake")
    source = shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(".git", "build", "build-*"))
    run("env", f"HOME={folder}", "bash", "-ec", block_with("README.md", "sh", "cmake --install"), cwd=source)
    run(require("cpack"), "-B", folder, cwd=source / "build")
    shutil.rmtree(source)
    return folder


def assert_works(prefix, plain):
    assert [name for name in CONTENTS if not (prefix / name).is_file() or not (prefix / name).stat().st_size] == []
    assert plain.run(prefix / "bin/hooklint").returncode == 0
    path, line = plain.edit("deploy/service.yaml", "webhook-server", "wrong")
    done = plain.run(prefix / "bin/hooklint")
    assert done.returncode == 1 and f"{path}:{line}:" in done.stdout


def test_an_installation_lints(made, plain):
    assert_works(made / ".local", plain)


def test_the_tarball_lints(made, plain):
    [tarball] = made.glob("hooklint-*.tar.gz")
    with tarfile.open(tarball) as archive:
        archive.extractall(plain.home)
    assert_works(plain.home / tarball.name.removesuffix(".tar.gz"), plain)


def test_the_deb_lints_and_depends_on_its_libraries(made, plain):
    require("dpkg-shlibdeps")
    [deb] = made.glob("hooklint_*.deb")
    run(require("dpkg-deb"), "--extract", deb, plain.home)
    assert_works(plain.home / "usr", plain)
    depends = run(require("dpkg-deb"), "--field", deb, "Depends")
    assert all(library in depends for library in ("libyaml", "libfyaml", "libcmark", "libssl", "libarchive"))


def test_man_shows_the_installed_page(made):
    page = run(require("man"), "--manpath", made / ".local/share/man", "hooklint")
    assert "--write-baseline" in page and "service-not-found" in page


def test_bash_completes_from_the_installed_file(made):
    script = """
        source "$1"
        COMP_WORDS=(hooklint --stri) COMP_CWORD=1
        $(complete -p hooklint | sed 's/.*-F \\([^ ]*\\).*/\\1/') hooklint --stri hooklint
        echo "${COMPREPLY[@]}"
    """
    assert run(require("bash"), "-c", script, "-", made / ".local" / CONTENTS[3]) == "--strict\n"
