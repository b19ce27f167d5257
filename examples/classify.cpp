// Finds rules in columns that are in memory, and classifies new rows with them.

#include <iostream>
#include <reducta.hpp>

int main() {
    auto parts = reducta::Builder()
                     .add("alloy", {"brass", "brass", "steel", "steel", "steel"})
                     .add("load", {1.5, 6.5, 2.5, 7.5, 12.5})
                     .add("outcome", {"holds", "bends", "holds", "holds", "bends"})
                     .finish();
    auto rules = parts.rules({{"sort", "support"}});
    for (auto rule : rules) std::cout << "if " << rule["conditions"] << " then it " << rule["decision"] << '\n';

    // Columns match by name, in any order.
    auto planned = reducta::Builder().add("load", {1.0, 14.0}).add("alloy", {"steel", "brass"}).finish({{"unlabelled", true}});
    for (auto row : rules.predict(planned)) std::cout << row["prediction"] << '\n';
}
