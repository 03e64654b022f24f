"""`help` on each public name gives its arguments, and an example that holds."""

from public_help import failed_examples, gaps

import gevcore


def test_every_name_has_its_arguments_and_an_example():
    assert not (found := list(gaps(gevcore))), "\n".join(found)


def test_the_examples_hold():
    assert not (reports := failed_examples(gevcore)), "".join(reports)
