//! Which modules we have, and which exist in Python Lab but not here.

#[rustfmt::skip]
pub(crate) const OURS: [&str; 16] = [
    "neighborhood", "random", "math", "time", "sys", "string", "copy", "collections", "functools", "typing", "io",
    "contextlib", "unittest", "unittest_runner", "doctest", "__future__",
];

/// What `__future__` offers. All but the first are always on in Python 3.
pub(crate) const FUTURE_FEATURES: [&str; 9] = [
    "annotations",
    "absolute_import",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
];

/// Packages that Python Lab may offer.
const PACKAGES: &str = "matplotlib numpy pandas";

/// The parts of our own packages that we lack.
const SUBMODULES: &str = "collections.abc unittest.async_case unittest.case unittest.loader unittest.main \
    unittest.mock unittest.result unittest.runner unittest.signals unittest.suite unittest.util";

/// CPython 3.12's `sys.stdlib_module_names`, less ours.
const STANDARD: &str = "\
    _abc _aix_support _ast _asyncio _bisect _blake2 _bz2 _codecs _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp \
    _codecs_kr _codecs_tw _collections _collections_abc _compat_pickle _compression _contextvars _crypt _csv _ctypes \
    _curses _curses_panel _datetime _dbm _decimal _elementtree _frozen_importlib _frozen_importlib_external \
    _functools _gdbm _hashlib _heapq _imp _io _json _locale _lsprof _lzma _markupbase _md5 _msi _multibytecodec \
    _multiprocessing _opcode _operator _osx_support _overlapped _pickle _posixshmem _posixsubprocess _py_abc \
    _pydatetime _pydecimal _pyio _pylong _queue _random _scproxy _sha1 _sha2 _sha3 _signal _sitebuiltins _socket \
    _sqlite3 _sre _ssl _stat _statistics _string _strptime _struct _symtable _thread _threading_local _tkinter \
    _tokenize _tracemalloc _typing _uuid _warnings _weakref _weakrefset _winapi _wmi _zoneinfo abc aifc antigravity \
    argparse array ast asyncio atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb \
    chunk cmath cmd code codecs codeop colorsys compileall concurrent configparser contextvars copyreg crypt csv \
    ctypes curses dataclasses datetime dbm decimal difflib dis email encodings ensurepip enum errno faulthandler \
    fcntl filecmp fileinput fnmatch fractions ftplib gc genericpath getopt getpass gettext glob graphlib grp gzip \
    hashlib heapq hmac html http idlelib imaplib imghdr importlib inspect ipaddress itertools json keyword lib2to3 \
    linecache locale logging lzma mailbox mailcap marshal mimetypes mmap modulefinder msilib msvcrt multiprocessing \
    netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle \
    pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile \
    pyclbr pydoc pydoc_data pyexpat queue quopri re readline reprlib resource rlcompleter runpy sched secrets select \
    selectors shelve shlex shutil signal site smtplib sndhdr socket socketserver spwd sqlite3 sre_compile \
    sre_constants sre_parse ssl stat statistics stringprep struct subprocess sunau symtable sysconfig syslog \
    tabnanny tarfile telnetlib tempfile termios textwrap this threading timeit tkinter token tokenize tomllib trace \
    traceback tracemalloc tty turtle turtledemo types unicodedata urllib uu uuid venv warnings wave weakref \
    webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";

/// The modules that Python Lab has and we lack.
pub(crate) fn unavailable() -> impl Iterator<Item = &'static str> {
    STANDARD.split(' ').chain(PACKAGES.split(' '))
}

pub(crate) fn is_unavailable(top_level_name: &str) -> bool {
    !OURS.contains(&top_level_name) && unavailable().any(|name| name == top_level_name)
}

pub(crate) fn is_unavailable_submodule(dotted_name: &str) -> bool {
    SUBMODULES.split(' ').any(|name| name == dotted_name)
}

pub(crate) fn top_level(dotted_name: &str) -> &str {
    dotted_name.split_once('.').map_or(dotted_name, |(first, _)| first)
}

/// What to try in place of a module that we lack.
pub(crate) fn way_round(dotted_name: &str) -> String {
    let advice = match top_level(dotted_name) {
        "abc" => "Use an ordinary base class whose methods `raise NotImplementedError`.",
        "csv" => "Read the file with `open()`, and cut up each line with `.split(\",\")`.",
        "dataclasses" => "Write the class with its own `__init__`, or use `collections.namedtuple`.",
        "enum" => "Use a class with a constant for each value.",
        "itertools" | "operator" => "Use a loop, a comprehension or a `lambda`.",
        "numpy" | "pandas" => "Use lists and dicts.",
        "os" | "pathlib" => "Use `open()` to read and write the project's files.",
        "re" => "Use string methods such as `.split()`, `.replace()` and `.startswith()`.",
        "statistics" => "Work it out with `sum()`, `len()` and `sorted()`.",
        "turtle" => "Draw with a painter: `from neighborhood import Painter`.",
        _ if dotted_name == "collections.abc" => "For annotations, import the same names from `typing`.",
        _ => return format!("The modules here are {}, and your own files.", OURS.join(", ")),
    };
    advice.to_owned()
}
