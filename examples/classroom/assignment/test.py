from unittest import TestCase
from unittest_runner import ValidationProtocol


class PaintTheStreet(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.painters = ValidationProtocol().get_neighborhood_log().painter_logs

    def setUp(self):
        if not self.painters:
            self.skipTest("Make a painter first.")

    def test_empties_the_bucket(self):
        """Empties the bucket"""
        self.assertEqual(self.painters[0].action_count("TAKE_PAINT"), 5, "Take all the paint before you go.")

    def test_stops_beside_the_cone(self):
        """Stops beside the cone"""
        end = self.painters[0].ending_position
        self.assertEqual((end.x, end.y), (3, 0), "Keep moving while the painter can.")
