from unittest import TestCase
from unittest_runner import ValidationProtocol


class ToTheCone(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.log = ValidationProtocol().get_neighborhood_log()

    def setUp(self):
        if not self.log.painter_logs:
            self.skipTest("Make a painter first.")
        self.painter = self.log.painter_logs[0]

    def test_stops_by_the_cone(self):
        """Stops beside the cone"""
        end = self.painter.ending_position
        self.assertEqual((end.x, end.y), (4, 0), "Keep moving until the cone is in the way.")

    def test_paints_the_path(self):
        """Paints the path"""
        path = [[y == 0 and 1 <= x <= 4 for x in range(6)] for y in range(6)]
        self.assertTrue(self.log.final_output_contains_paint(path), "Paint the four squares after the bucket.")

    def test_asks_before_moving(self):
        """Asks before moving"""
        self.assertGreaterEqual(self.painter.action_count("CAN_MOVE"), 2, "Use can_move() in a loop.")
