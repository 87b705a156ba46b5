from unittest import TestCase
from unittest_runner import ValidationProtocol


class Street(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.log = ValidationProtocol().get_neighborhood_log()

    def test_stops_by_the_cone(self):
        """Stops beside the cone"""
        end = self.log.painter_logs[0].ending_position
        self.assertEqual((end.x, end.y), (5, 0), "Keep moving while the painter can.")
