#!/usr/bin/env python3
"""generate.py GL.XML VK.XML INCLUDE-FOLDER OUTPUT-FOLDER: lists the functions to trace, as calls of macros.

A function is listed only if the headers know it too, since its types come from them. Debian has no registry for EGL,
so those functions are read from the headers that Khronos generates from it.
"""
import pathlib
import re
import sys
from collections.abc import Iterator
from xml.etree import ElementTree


def text_of(element: ElementTree.Element) -> str:
    return " ".join("".join(element.itertext()).split())


def wrapper(is_core: bool, prototype: str, parameters: list[str]) -> str:
    result, name = re.split(r"\b(?=\w+$)", prototype)
    arguments = [re.findall(r"\w+", parameter.split("[")[0])[-1] for parameter in parameters]
    macro = "CORE" if is_core else "EXTENSION"
    return f"{macro}({name}, {result}, ({', '.join(parameters)}), ({', '.join(arguments)}))"


def gl_functions(registry: pathlib.Path, include: pathlib.Path) -> Iterator[str]:
    root = ElementTree.parse(registry).getroot()
    core = {each.get("name") for each in root.findall("feature[@api='gles2']/require/command")}
    headers = (include / "GLES3/gl32.h").read_text() + (include / "GLES2/gl2ext.h").read_text()
    declared = set(re.findall(r"GL_APIENTRY (gl\w+)", headers))
    for command in root.findall("commands/command"):
        if (name := command.findtext("proto/name")) in declared:
            yield wrapper(name in core, text_of(command[0]), [text_of(each) for each in command.findall("param")])


def egl_functions(include: pathlib.Path) -> Iterator[str]:
    for header in "egl.h", "eglext.h":
        text = (include / "EGL" / header).read_text()
        for result, name, parameters in re.findall(r"^EGLAPI (.*?)EGLAPIENTRY (\w+) \((.*)\);", text, re.MULTILINE):
            yield wrapper(header == "egl.h", result + name, [] if parameters == "void" else parameters.split(", "))


def vulkan_functions(registry: pathlib.Path, include: pathlib.Path) -> Iterator[str]:
    """A layer sees only the functions whose first parameter is a handle that the loader dispatches on."""
    handles = "VkInstance", "VkPhysicalDevice", "VkDevice", "VkQueue", "VkCommandBuffer"
    commands = ElementTree.parse(registry).findall("commands/command")
    first_types = {each.findtext("proto/name"): each.findtext("param/type") for each in commands}
    first_types.update({each.get("name"): first_types[each.get("alias")] for each in commands if each.get("alias")})
    for name in re.findall(r"VKAPI_CALL (vk\w+)", (include / "vulkan/vulkan_core.h").read_text()):
        if first_types.get(name) in handles:
            yield f"FUNCTION({name})"


def main(gl: pathlib.Path, vulkan: pathlib.Path, include: pathlib.Path, output: pathlib.Path) -> None:
    (output / "gl_functions.inc").write_text("\n".join([*gl_functions(gl, include), *egl_functions(include), ""]))
    (output / "vulkan_functions.inc").write_text("\n".join([*vulkan_functions(vulkan, include), ""]))


if __name__ == "__main__":
    main(*map(pathlib.Path, sys.argv[1:]))
