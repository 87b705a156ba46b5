class Node:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    elif key > node.key:
        node.right = insert(node.right, key)
    return node


def height(node):
    return 0 if node is None else 1 + max(height(node.left), height(node.right))


state = 1
heights = []
for _ in range(8):
    root = None
    for _ in range(15000):
        state = (state * 1103515245 + 12345) % 2147483648
        root = insert(root, state)
    heights.append(height(root))
print(heights)
