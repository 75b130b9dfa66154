// Pointer chasing: searches of a shuffled linked list, and of a binary tree of the same nodes.
enum { NODES = 256, TREE_PASSES = 3 };

struct node {
  struct node *next, *left, *right;
  unsigned key;
};

struct work {
  struct node nodes[NODES], *head, *root;
  unsigned found;
};

#include "bench.h"

static const struct node* find_in_list(const struct node* node, unsigned key) {
  while (node && node->key != key) node = node->next;
  return node;
}

static struct node** find_in_tree(struct node** link, unsigned key) {
  while (*link && (*link)->key != key) link = key < (*link)->key ? &(*link)->left : &(*link)->right;
  return link;
}

static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (unsigned i = 0; i < NODES; i++) {
    struct node* node = &work->nodes[(i * 101 + copy) % NODES];
    node->key = next_random(&state) * NODES + i;
    node->next = work->head;
    work->head = *find_in_tree(&work->root, node->key) = node;
  }
}

static void run(struct work* work) {
  for (int i = 0; i < NODES; i += 4) {
    work->found += find_in_list(work->head, work->nodes[i].key) == &work->nodes[i];
  }
  for (int pass = 0; pass < TREE_PASSES; pass++) {
    for (int i = 0; i < NODES; i++) {
      work->found += *find_in_tree(&work->root, work->nodes[i].key) == &work->nodes[i];
    }
  }
}

static bool check(const struct work* work) {
  return work->found == NODES / 4 + TREE_PASSES * NODES;
}
