"""Jinja without the work that Troth's templates have no use for. The HTML means the same."""

import html
from collections.abc import Callable, MutableMapping
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape


def _escaped(value: Any) -> str:
    """What is printed is joined as plain text, so it need not be wrapped in a new Markup first."""
    if (kind := type(value)) is Markup:
        return value  # type: ignore[no-any-return]
    return html.escape(value) if kind is str else escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escaped")


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        # Jinja asks at every call whether the function wants the context, and none of Troth's does.
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class QuickEnvironment(jinja2.Environment):
    code_generator_class, context_class, escaped = _Generator, _Context, staticmethod(_escaped)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap follows later changes, which never come, and is slow to walk at every import.
        return {**self.globals, **(d or {})}
