/** <module> Situational co-occurrence
*/

%!  situation_feature(?S, ?Dimension) is nondet.
%
%   sit(tree) is true of everything in a situation with a tree, the tree too.

situation_feature(S, sit(Type)) :- in_situation(X, S), type(X, Type).
