//! A loop that can never end is stopped early, and no other is.

mod support;

use support::Scratch;

/// Enough steps for several looks at a loop.
fn run(program: &str, input: &str) -> support::Ran {
    let scratch =
        Scratch::new().file("main.py", program).file("tally.py", "n = 0\ndef up():\n  global n\n  n += 1\n  return n");
    scratch.run_with_input(&["run", "main.py", "--size", "25", "--max-steps", "1000000"], input)
}

#[test]
fn a_loop_that_repeats_itself_is_proved_endless() {
    let painter = "from neighborhood import *\nimport random, sys\np = Painter()\n";
    for body in [
        "while True: pass",
        "n = 0\nwhile n < 10: print(f'n is {n}')",
        "while p.can_move(): pass",
        "while not p.is_on_bucket(): p.turn_left()",
        "while not is_on_bucket(): turn_left()",
        "def go():\n  while True:\n    way = [p.get_direction()]\n    p.move() if p.can_move() else p.turn_left()\ngo()",
        "while True:\n  try: int(input())\n  except Exception: pass",
    ] {
        run(&format!("{painter}{body}"), "x\ny\n").exits(3).says("This loop can never end");
    }
}

#[test]
fn progress_that_no_variable_shows_is_still_progress() {
    for program in [
        "from tally import up\nwhile up() < 40000: pass",
        "def up():\n  import tally\n  return tally.up()\nwhile up() < 40000: pass",
        "d = {'n': 0}\nexec('def up():\\n global n\\n n += 1\\n return n', d)\nup = d['up']\ndel d\nwhile up() < 40000: pass",
        "exec('while n < 40000: n += 1', {}, {'n': 0})",
        "items = iter(range(40000))\nwhile next(items, None) is not None: pass",
        "def count():\n  yield from range(40000)\nitems = count()\nwhile next(items, None) is not None: pass",
        "from random import random, seed\nseed(1)\nwhile random() > 0.00001: pass",
        "import io\nf = io.StringIO('a' * 40000)\nwhile f.read(1): pass",
        "open('f', 'w').close()\nwhile len(open('f').read()) < 2000:\n  with open('f', 'a') as f: f.write('a')\n  for _ in range(20): pass",
        "while input() != 'stop': pass",
        "import time\nend = time.time() + 40000\nwhile time.time() < end: time.sleep(1)",
        "import sys\nwhile sys.getrecursionlimit() < 40000: sys.setrecursionlimit(sys.getrecursionlimit() + 1)",
        "from neighborhood import *\nset_paint(0)\nwhile get_my_paint() > -20000: paint('red')",
        "from neighborhood import Painter\nwhile Painter().id != 'painter-20000': pass",
        "deep = [[[[0]]]]\nwide = [0] * 300\nwhile deep[0][0][0][0] < 40000: deep[0][0][0][0] += 1",
        "from unittest.mock import patch\nwith patch('builtins.input', iter(range(-40000, 1)).__next__):\n  while input(): pass",
    ] {
        let ran = run(program, &("go\n".repeat(40_000) + "stop\n"));
        assert_eq!(ran.code, 0, "{program}\n{}", ran.stderr);
    }
}
