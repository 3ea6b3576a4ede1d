"""Calls a function-style solution: one JSON value a line in, one JSON value out.

The program's first line calls `prepare`, and its last line calls what that returned. A resident
runner keeps this module loaded, so only those two calls are repeated for each input.
"""

from __future__ import annotations

import builtins
import json
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

MAX_NODES = 2_000_000
RECURSION_LIMIT = 550_000
# What LeetCode imports, whole and by name. A later module's names replace an earlier one's.
MODULES = (
    "string", "re", "datetime", "typing", "collections", "heapq", "bisect", "copy", "math", "random",
    "statistics", "itertools", "functools", "operator", "io", "sys", "json", "sortedcontainers",
)  # fmt: skip
# These are slow to import or may be missing, so they wait for a source that names them.
RARE_MODULES = {
    "datetime": r"\b(date|datetime|timedelta)\b",
    "statistics": r"\b(statistics|f?mean|median\w*|(multi)?mode|p?stdev|p?variance)[.(]",
    "sortedcontainers": r"\bSorted(List|Set|Dict|KeyList)\b",
}


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def supply_names(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        source = file.read()
    modules = {name: __import__(name) for name in MODULES if re.search(RARE_MODULES.get(name, ""), source)}
    names: dict[str, object] = {"ListNode": ListNode, "TreeNode": TreeNode}
    for module in modules.values():
        public = getattr(module, "__all__", None) or [name for name in dir(module) if name[0] != "_"]
        names.update((name, getattr(module, name)) for name in public)
    vars(builtins).update({**names, **modules, **vars(builtins)})


def build(kind: str, values: Any, scope: dict[str, Any]) -> Any:
    """Return the argument of type `kind`, such as `TreeNode` or `ListNode[]`."""
    if not kind:
        return values
    if kind.endswith("[]"):
        return [build(kind[:-2], one, scope) for one in values]
    new = scope.get(kind) or globals()[kind]
    nodes = [None if value is None else new(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None and kind == "ListNode":
            node.next = next(children, None)
        elif node is not None:
            node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def flatten(first: Any) -> list[Any]:
    """Return a linked list's values, or a tree's in level order."""
    if isinstance(first, list):
        return [flatten(one) for one in first]
    nodes = [first]
    for node in nodes:
        if node is not None:
            nodes += (node.left, node.right) if hasattr(node, "left") else (node.next,)
        if len(nodes) > MAX_NODES:
            raise ValueError("the nodes of the answer form a cycle")
    while nodes and nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def as_json(value: Any) -> Any:
    if hasattr(value, "val"):
        return flatten(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if hasattr(value, "__iter__") else float(value)


encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=as_json).encode
# Unlike `json.loads`, it runs no regular expression, which counts on tiny inputs.
decode = json.JSONDecoder().raw_decode


def prepare(scope: dict[str, Any], name: str, kinds: list[str], result: str) -> Callable[[], None]:
    """`kinds` has the node type or "" for each parameter. `result` may also be `void` or `bool`."""
    is_leetcode = name != "solution"
    if is_leetcode:
        sys.setrecursionlimit(RECURSION_LIMIT)
        if "TreeNode" not in vars(builtins):
            supply_names(scope["__file__"])
    output, sys.stdout = sys.stdout, sys.stderr

    def call() -> None:
        try:
            arguments = [decode(line.lstrip())[0] for line in sys.stdin.read().split("\n") if line]
            if kinds and len(kinds) != len(arguments):
                raise ValueError
            if any(kinds):
                arguments = [build(kind, value, scope) for kind, value in zip(kinds, arguments)]
        except (ValueError, TypeError):
            sys.exit("banrye: the input does not fit the parameters")
        function = getattr(scope["Solution"](), name) if is_leetcode or name not in scope else scope[name]
        answer, kind = function(*arguments), result
        if kind == "void":
            answer, kind = arguments[0], kinds[0]
        if kind:
            answer = bool(answer) if kind == "bool" else flatten(answer)
        sys.stdout = output
        output.write(f"{answer if type(answer) is int else encode(answer)}\n")

    return call
