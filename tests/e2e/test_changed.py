"""--changed finds the bundles that a commit reaches, by whatever way."""

from support.layouts import REMOVED, as_chart, as_kustomization, install

DISTRUSTED = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}


def staged_rules(repository):
    repository.git("add", "--all")
    return repository.rules("--changed")


def test_a_change_reaches_a_chart_through_a_link(renderers):
    renderers.write_all(as_chart("charts/widgets", install()), {".shared/budget.txt": "# none yet\n"})
    (renderers.root / "charts/widgets/templates/budget.yaml").symlink_to("../../../.shared/budget.txt")
    renderers.commit()
    renderers.write(".shared/budget.txt", REMOVED)
    assert staged_rules(renderers) == ["api-removed"]


def test_a_change_reaches_a_kustomization_through_a_submodule(renderers):
    renderers.write_all(as_kustomization("vendor/base", install()),
                        {"live/kustomization.yaml": "resources: [../vendor/base]\n"})

    def commit_submodule():
        for words in (["init", "--quiet"], ["add", "--all"], ["commit", "--message=Change"]):
            renderers.git("-C", "vendor/base", *words)

    commit_submodule()
    renderers.commit()
    renderers.append("vendor/base/install.yaml", "---\n" + REMOVED)
    commit_submodule()
    assert staged_rules(renderers) == ["api-removed"]


def test_a_checkout_that_git_distrusts_is_explained(plain):
    plain.env.update(DISTRUSTED)
    done = plain.hooklint("--changed")
    assert done.returncode == 2 and "safe.directory" in done.stderr and "usage" not in done.stderr


def test_a_full_run_goes_on_without_git_and_says_what_that_costs(plain):
    plain.write_all({".gitignore": "out/\n", "out/budget.yaml": REMOVED}).env.update(DISTRUSTED)
    done = plain.hooklint()
    assert done.returncode == 0 and "skipped even if git tracks them" in done.stdout
