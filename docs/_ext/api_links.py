"""Point references at the public names, wherever in the package a thing is defined."""

import builtins
import sys

from sphinx.util.nodes import make_refnode

MODULES = ("patience_rules", "patience_rules.analysis", "patience_rules.testing")
FOREIGN = {*sys.stdlib_module_names, *dir(builtins), "hypothesis", "typing_extensions"}
# Annotations that are imported only for type checkers reach Sphinx without their module.
BARE = {"Callable", "Executor", "Iterable", "SearchStrategy"}


def resolve(app, env, node, text):
    if node["refdomain"] != "py":
        return None
    target, objects = node["reftarget"], env.domains["py"].objects
    private_path = target.startswith("patience_rules.")
    name = target.rpartition(".")[2] if private_path else target
    # The types that have no public name are described without a module.
    for candidate in (*(f"{module}.{name}" for module in MODULES), name):
        if found := objects.get(candidate):
            return make_refnode(app.builder, node["refdoc"], found.docname, found.node_id, text)
    return text if target.partition(".")[0] in FOREIGN | BARE else None


def setup(app):
    app.connect("missing-reference", resolve, priority=900)  # After intersphinx.
    return {"parallel_read_safe": True}
