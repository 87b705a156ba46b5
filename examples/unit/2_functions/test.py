from unittest import TestCase
from unittest.mock import patch
from unittest_runner import ValidationProtocol

import custom
from neighborhood import Painter


class Helpers(TestCase):
    def test_turn_right(self):
        """turn_right turns right"""
        for before, after in [("east", "south"), ("north", "east")]:
            painter = Painter(0, 6, before)
            custom.turn_right(painter)
            self.assertEqual(painter.get_direction(), after, "Three left turns make a right turn.")

    def test_paint_window(self):
        """paint_window works anywhere, in any color"""
        painter = Painter(2, 4, "east", 20)
        custom.paint_window(painter, "pink")
        colors = [Painter(x, y).get_color() for y in (4, 5) for x in (2, 3)]
        self.assertEqual(colors, ["pink"] * 4, "Paint four squares, in the color that the function is given.")
        end = (painter.get_x(), painter.get_y(), painter.get_direction())
        self.assertEqual(end, (2, 4, "east"), "End on the first square, facing east.")

    def test_both_windows(self):
        """Uses paint_window for each window"""
        with patch("custom.paint_window", wraps=custom.paint_window) as paint_window:
            ValidationProtocol().get_neighborhood_log()
        self.assertGreaterEqual(paint_window.call_count, 2, "Call your function, instead of repeating its steps.")
