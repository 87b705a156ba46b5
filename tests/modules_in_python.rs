//! The modules that are written in Python behave, from outside, as the others do.

mod support;

use support::{Scratch, run_program};

#[test]
fn an_error_points_at_the_students_line() {
    let ran = run_program("import statistics\ndef average(marks):\n    return statistics.mean(marks)\naverage([])");
    let ran = ran.exits(1).says("StatisticsError: mean requires at least one data point").says("main.py:3");
    assert!(!ran.stderr.contains("_at_least"), "{}", ran.stderr);
    let program = "from dataclasses import dataclass\n@dataclass\nclass Box:\n    size: int\n    def __post_init__(self): 1 / 0\nBox(1)";
    let ran = run_program(program).exits(1).says("main.py:5").says("main.py:6");
    assert!(!ran.stderr.contains("generated"), "{}", ran.stderr);
}

#[test]
fn a_replay_has_none_of_their_lines() {
    let folder = Scratch::new().file("main.py", "from statistics import mean\nprint(mean([1, 2]))");
    folder.run(&["run", "main.py", "--size", "2", "--replay", "replay.html"]).exits(0);
    let page = folder.read("replay.html");
    assert!(page.contains("print(mean(") && !page.contains("numerators"));
}

#[test]
fn a_program_changes_nothing_that_they_rely_on() {
    let program = "import math, statistics\nmath.isqrt = statistics._root = statistics.mean = sum = None\n\
        print(statistics.stdev([1, 3, 5]), statistics.mode('aab'), hasattr(statistics, '_spread'))";
    Scratch::new()
        .file("main.py", program)
        .file("collections.py", "print('mine')")
        .run(&["run", "main.py"])
        .exits(0)
        .prints("2.0 a False\n");
}

#[test]
fn a_deferred_part_is_there_however_it_is_asked_for() {
    for program in [
        "import collections\nprint(collections.OrderedDict.__name__)",
        "from collections import OrderedDict as kind\nprint(kind.__name__)",
        "from collections import *\nprint(OrderedDict.__name__)",
        "import collections\nprint(*[name for name in dir(collections) if name.startswith('O')])",
    ] {
        run_program(program).exits(0).prints("OrderedDict\n");
    }
}

#[test]
fn what_they_lack_is_refused_by_name() {
    for (code, feature) in [
        ("import statistics\nstatistics.NormalDist", "`statistics.NormalDist`"),
        ("from enum import *\nverify", "`enum.verify`"),
        ("from unittest.mock import Mock\nMock().attach_mock", "`Mock.attach_mock`"),
        ("from unittest.mock import call\ncall.call_list", "call_list`"),
        ("from unittest.mock import Mock\nMock(spec=list)", "`spec`"),
        ("from unittest.mock import patch\npatch('builtins.len')", "`builtins.len`"),
        ("from unittest.mock import patch\npatch.multiple", "multiple`"),
    ] {
        run_program(code).exits(4).says(feature).says("main.py:2");
    }
}
