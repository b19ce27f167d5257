// Lists all reducts of a table: ./reducts FILE

#include <iostream>
#include <reducta.hpp>

int main(int argc, char **argv) {
    if (argc != 2) {
        std::cerr << "usage: reducts FILE\n";
        return 2;
    }
    try {
        auto found = reducta::Table::read(argv[1]).reducts({{"method", "all"}});
        std::cout << found.count() << " reducts\n";
        for (auto reduct : found) std::cout << reduct << '\n';
    } catch (const reducta::Error &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
