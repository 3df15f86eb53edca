"""What the worker does with a file that it finds below /blueprints."""

from dataclasses import dataclass

import tags
from errors import Invalid, Unhandled, Unreadable
from importer import Importer


@dataclass(frozen=True)
class Instance:
    """A BlueprintInstance. The text stands in for the hash of the last success."""

    name: str
    applied_text: str | None = None


def discover(store, release, instances, path, text, env, files, force):
    """Returns (outcome, reason). `force` is the API's apply call, which ignores the hash."""
    try:
        document = _read(path, text, release)
        instance = _instance(instances, path, document)
        if instance.applied_text == text and not force:
            return "unchanged", ""
        Importer(store, release, env, files).apply(document.get("entries", []))
    except Unreadable as error:
        return "ignored", str(error)
    except Invalid as error:
        return "error", str(error)
    except Unhandled as error:
        return "crashed", str(error)
    instances[path] = Instance(instance.name, text)
    return "successful", ""


def _read(path, text, release):
    if not path.endswith(".yaml") or any(part.startswith(".") for part in path.split("/")):
        raise Unreadable("not a visible .yaml file")
    document = tags.parse(text, release)
    if not document:
        raise Unreadable("empty")
    if not isinstance(document, dict):
        raise Unhandled("the document is not a map, which stops discovery")
    if document.get("version", 1) != 1:
        raise Unreadable("version is not 1")
    return document


def _instance(instances, path, document):
    metadata = document.get("metadata", {"name": path})
    if not all(isinstance(text, str) for text in (metadata.get("name"), *metadata.get("labels", {}).values())):
        raise Unhandled("the name or a label is not a string, which stops discovery")
    if path not in instances:
        if any(other.name == metadata["name"] for other in instances.values()):
            raise Unhandled(f"another path has the name {metadata['name']}, which stops discovery")
        instances[path] = Instance(metadata["name"])
    return instances[path]
