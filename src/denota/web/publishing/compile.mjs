// `node compile.mjs ARCHIVE...`, in a folder that holds Pyodide: compiles each zip's Python in place.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({ indexURL: process.cwd() });
python.mountNodeFS("/work", process.cwd());
python.globals.set("names", process.argv.slice(2));
python.runPython(`
import io, py_compile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNDATED = py_compile.PycInvalidationMode.UNCHECKED_HASH
for archive in (Path("/work", name) for name in names):
    result = io.BytesIO()
    with ZipFile(io.BytesIO(archive.read_bytes())) as given, ZipFile(result, "w") as made:
        for name in given.namelist():
            data = given.read(name)
            if name.endswith(".py"):
                Path("/tmp/one.py").write_bytes(data)
                py_compile.compile("/tmp/one.py", "/tmp/one.pyc", name, True, 0, UNDATED)
                name, data = name + "c", Path("/tmp/one.pyc").read_bytes()
            made.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    archive.write_bytes(result.getvalue())
`);
