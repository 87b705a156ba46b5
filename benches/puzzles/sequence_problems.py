from bisect import bisect_left
from collections import defaultdict, deque
from typing import List


class Solution:
    def lengthOfLIS(self, nums: List[int]) -> int:
        tails = []
        for x in nums:
            i = bisect_left(tails, x)
            if i == len(tails):
                tails.append(x)
            else:
                tails[i] = x
        return len(tails)

    def maxSlidingWindow(self, nums: List[int], k: int) -> List[int]:
        window, res = deque(), []
        for i, x in enumerate(nums):
            while window and nums[window[-1]] <= x:
                window.pop()
            window.append(i)
            if window[0] <= i - k:
                window.popleft()
            if i >= k - 1:
                res.append(nums[window[0]])
        return res

    def subarraySum(self, nums: List[int], k: int) -> int:
        seen = defaultdict(int, {0: 1})
        prefix = count = 0
        for x in nums:
            prefix += x
            count += seen[prefix - k]
            seen[prefix] += 1
        return count


if __name__ == "__main__":
    nums = [(i * i * 31 + i * 7) % 10007 - 5003 for i in range(150000)]
    s = Solution()
    print(s.lengthOfLIS(nums), sum(s.maxSlidingWindow(nums, 50)), s.subarraySum(nums, 100))
