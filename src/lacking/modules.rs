//! The modules that Python Lab has. One that is ours, or the project's, is found before these tables are read.

use super::{ANOTHER_WAY, Lack, is_listed};

/// The standard modules that Pyodide 0.28 can import.
const STANDARD: &str = "\
    __future__ _abc _ast _asyncio _bisect _blake2 _bz2 _codecs _collections _collections_abc _compat_pickle \
    _compression _contextvars _csv _ctypes _datetime _decimal _elementtree _frozen_importlib \
    _frozen_importlib_external _functools _heapq _imp _io _json _locale _lsprof _markupbase _md5 _multibytecodec \
    _opcode _operator _pickle _posixsubprocess _py_abc _pydatetime _pyio _pylong _pyrepl _queue _random _sha1 _sha2 \
    _sha3 _signal _sitebuiltins _socket _sre _stat _statistics _string _strptime _struct _symtable _thread \
    _threading_local _tokenize _tracemalloc _typing _warnings _weakref _weakrefset _zoneinfo abc argparse array ast \
    asyncio atexit base64 bdb binascii bisect builtins bz2 cProfile calendar cmath cmd code codecs codeop \
    collections colorsys compileall concurrent configparser contextlib contextvars copy copyreg csv ctypes \
    dataclasses datetime decimal difflib dis doctest email encodings enum errno faulthandler filecmp fileinput \
    fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib gzip hashlib heapq hmac \
    html http imaplib importlib inspect io ipaddress itertools json keyword linecache locale logging mailbox marshal \
    math mimetypes mmap modulefinder multiprocessing netrc ntpath nturl2path numbers opcode operator optparse os \
    pathlib pdb pickle pickletools pkgutil platform plistlib poplib posix posixpath pprint profile pstats py_compile \
    pyclbr pydoc pyexpat queue quopri random re reprlib rlcompleter runpy sched secrets select selectors shelve \
    shlex shutil signal site smtplib socket socketserver sre_compile sre_constants sre_parse stat statistics string \
    stringprep struct subprocess symtable sys sysconfig tabnanny tarfile tempfile textwrap threading time timeit \
    token tokenize tomllib trace traceback tracemalloc types typing unicodedata unittest urllib uuid warnings wave \
    weakref webbrowser wsgiref xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";

/// Those of them, and of our own, that hold other modules.
const WITH_SUBMODULES: &str = "\
    _pyrepl asyncio collections concurrent ctypes email encodings html http importlib json logging multiprocessing \
    neighborhood neighborhood.support pathlib pyexpat re sysconfig tomllib unittest unittest_runner urllib wsgiref xml \
    xmlrpc zipfile zoneinfo";

/// The packages that Python Lab ships.
const PACKAGES: &str = "\
    PIL dateutil js kiosk kmeans matplotlib mpl_toolkits numpy pandas pylab pyodide pytz requests scipy sklearn theater";

/// The import itself matters: Pyodide lacks these standard modules too, or importing them does something.
const REFUSED_AT_IMPORT: &str = "\
    _curses _dbm _hashlib _lzma _multiprocessing _pydecimal _sqlite3 _ssl _tkinter _uuid _winapi antigravity curses \
    dbm ensurepip fcntl grp idlelib lzma msvcrt nt pty pwd pydoc_data readline resource sqlite3 ssl syslog termios \
    this tkinter tty turtle turtledemo venv winreg winsound";

/// The parts of those packages of which we have some.
const SUBMODULES: &str = "\
    collections.abc json.decoder json.encoder json.scanner json.tool unittest.async_case unittest.case \
    unittest.loader unittest.main unittest.mock unittest.result unittest.runner unittest.signals unittest.suite \
    unittest.util neighborhood.neighborhood_log neighborhood.painter_event neighborhood.painter_log \
    neighborhood.position neighborhood.support.direction neighborhood.support.grid \
    neighborhood.support.neighborhood_context_type neighborhood.support.neighborhood_signal_key \
    neighborhood.support.neighborhood_signal_message neighborhood.support.neighborhood_tracker \
    neighborhood.support.signal_message_type neighborhood.support.world";

const NUMERIC_NAMES: &str = "\
    acos asin atan ceil cos degrees e exp fabs floor gcd hypot inf isclose isfinite isinf isnan lcm log log10 log2 \
    nan pi prod radians sin sqrt tan tau trunc";

pub(crate) fn is_in_python_lab(dotted_name: &str) -> bool {
    [STANDARD, PACKAGES, SUBMODULES].iter().any(|list| is_listed(list, dotted_name))
}

pub(crate) fn is_package(dotted_name: &str) -> bool {
    is_listed(WITH_SUBMODULES, dotted_name)
}

/// The start of a name such as `os.nope.deeper` that cannot exist, since its standard module is no package.
pub(crate) fn impossible_module(dotted_name: &str) -> Option<&str> {
    let (top, rest) = dotted_name.split_once('.')?;
    let (top, rest) = match rest.split_once('.') {
        _ if !is_listed(STANDARD, top) || is_package(top) || dotted_name == "os.path" => return None,
        Some(("path", deeper)) if top == "os" => ("os.path", deeper),
        _ => (top, rest),
    };
    Some(&dotted_name[..top.len() + 1 + rest.find('.').unwrap_or(rest.len())])
}

/// The names of built-ins, and of the painter's, `math`'s, `random`'s and `time`'s functions, that
/// `from module import *` gives another meaning.
pub(crate) fn replaced_by_star(module: &str) -> impl Iterator<Item = &'static str> {
    let names = match module {
        "bz2" | "codecs" | "gzip" | "os" | "posix" | "shelve" | "tarfile" | "tokenize" | "wave" | "webbrowser" => {
            "open"
        }
        "asyncio" => "sleep",
        "fileinput" => "input",
        "fnmatch" => "filter",
        "locale" => "str",
        "logging" => "log",
        "multiprocessing" => "TimeoutError",
        "numpy" | "pylab" => "abs all any bool copy divmod max min pow random round sum",
        "numpy.random" => "choice randint random sample seed shuffle uniform",
        "reprlib" => "repr",
        "secrets" => "choice",
        "shutil" => "copy move",
        "threading" => "enumerate",
        _ => "",
    };
    let numeric = if matches!(module, "cmath" | "numpy" | "pylab") { NUMERIC_NAMES } else { "" };
    names.split_ascii_whitespace().chain(numeric.split_ascii_whitespace())
}

impl Lack {
    /// For a module that was not found. `None` if the name is the program's mistake.
    pub fn module(dotted_name: &str) -> Option<Self> {
        let way_round = match dotted_name {
            _ if !is_in_python_lab(dotted_name) && !is_listed(REFUSED_AT_IMPORT, dotted_name) => return None,
            "numpy" | "pandas" => "Use lists and dicts.",
            "os" | "pathlib" => "Use `open()` to read and write the project's files.",
            "pprint" => "Use `print`.",
            "turtle" => "Draw with a painter: `from neighborhood import Painter`.",
            _ if dotted_name.starts_with("neighborhood.") => {
                "Import from `neighborhood` itself, as in `from neighborhood import World`."
            }
            _ => ANOTHER_WAY,
        };
        Some(Self { message: format!("The module `{dotted_name}` is not available."), way_round })
    }
}
