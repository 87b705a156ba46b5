from itertools import product


class TrieNode:
    def __init__(self):
        self.children = {}
        self.is_word = False


class WordDictionary:
    def __init__(self):
        self.root = TrieNode()

    def addWord(self, word: str) -> None:
        node = self.root
        for ch in word:
            if ch not in node.children:
                node.children[ch] = TrieNode()
            node = node.children[ch]
        node.is_word = True

    def search(self, word: str) -> bool:
        def dfs(node, i):
            if i == len(word):
                return node.is_word
            if word[i] == ".":
                return any(dfs(child, i + 1) for child in node.children.values())
            child = node.children.get(word[i])
            return child is not None and dfs(child, i + 1)

        return dfs(self.root, 0)


syllables = "ka to mi ren sol da vi ur ne ast po li gra".split()
words = ["".join(parts) for parts in product(syllables, repeat=4)]
book = WordDictionary()
for w in words[::2]:
    book.addWord(w)
print(sum(book.search(w) for w in words))
print(sum(book.search("." + w[1:4] + "." + w[5:]) for w in words[::2] + words[1::5]))
