// What LeetCode gives a C++ solution. A source that defines a node type itself keeps its own.
#include <bits/stdc++.h>
using namespace std;

#ifndef BANRYE_OWN_ListNode
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int value = 0, ListNode *following = nullptr) : val(value), next(following) {}
};
#endif

#ifndef BANRYE_OWN_TreeNode
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int value = 0, TreeNode *first = nullptr, TreeNode *second = nullptr)
        : val(value), left(first), right(second) {}
};
#endif
