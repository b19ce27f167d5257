// Bounds, proof-trees, characteristic functions and set covers from C++.

#include <reducta.hpp>

#include "check.h"

using namespace reducta;
using Names = std::vector<std::string>;

int main() {
    Table table = Table::from_matrix({"a", "b", "c", "d"}, {1, 1, 1, 1, 0, 1, 0, 2, 1, 1, 0, 2, 0, 0, 1, 3, 1, 0, 0, 3});
    CHECK(table.bounds()["h"].integer() == 2);
    CHECK(table.verify(table.proof().render("json"))["valid"].flag());
    CHECK(table.characteristic({{"row", 4}})["lower_units"].frame().size() == 2);
    CHECK(table.canonical_frame().size() == 3 && table.canonical_form().check({"b", "c"})["reduct"].flag());

    Table subsets = Table::from_matrix({"x", "y", "z"}, {1, 1, 0, 1, 0, 1}, {{"unlabelled", true}});
    CHECK(subsets.set_cover({{"costs", "x=2.5"}})["cover"].list() == (Names{"y", "z"}));
}
