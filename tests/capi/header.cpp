// What reducta.hpp adds to the C API: ownership, ranges, exceptions, options and lambdas.

#include <reducta.hpp>

#include <array>
#include <fstream>
#include <list>
#include <set>
#include <sstream>
#include <thread>

#include "check.h"

using namespace reducta;
using Names = std::vector<std::string>;

#define THROWS(expression, wanted, words)                                                                              \
    try {                                                                                                              \
        (void)(expression);                                                                                            \
        CHECK(!"an exception");                                                                                        \
    } catch (const Error &thrown) {                                                                                    \
        CHECK(thrown.status() == (wanted) && strstr(thrown.what(), (words)));                                          \
    }

template <class... T>
constexpr bool move_only = (... && (std::is_nothrow_move_constructible_v<T> && !std::is_copy_constructible_v<T>));
static_assert(move_only<Table, Builder, Options, Cancel, Frame, Core, Reducts, Rules, Tree, Family, Front>);

static std::string root, scratch;

template <class T> static std::string printed(const T &value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

/// Its clauses are {a}, {b, c} and {b, e}, so its reducts are {a, b} and {a, c, e}.
static Table small() {
    return Table::from_matrix({"a", "b", "c", "e", "d"}, {0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0, 1, 1});
}

static void containers_of_every_kind_make_columns() {
    const float reals[] = {0.5f, NAN, 1.5f};
    Table table = Builder()
                      .add("int", {1, 2, 2})
                      .add("text", {"x", "y", "z"})
                      .add("maybe", std::vector<std::optional<std::string>>{"x", std::nullopt, "x"})
                      .add("views", std::list<std::string_view>{std::string_view("xy", 1), "x", "y"})
                      .add("flag", std::vector<bool>{true, false, true})
                      .add("large", std::array<uint64_t, 3>{1ull << 60, (1ull << 60) + 1, 0})
                      .add("real", reals)
                      .add_codes("size", {1, 0, -1}, {"small", "large"}, true)
                      .add_sets("class", {{"p", "q"}, {"q"}, {"r"}})
                      .finish({{"ignore", {"int", "text"}}, {"nominal", Names{"real"}}});
    std::string summary;
    for (auto column : table.describe()["columns"].frame()) summary += printed(column["values"]) + printed(column["missing"]) + " ";
    CHECK(summary == "11 20 20 30 21 21 " && table.rows() == 3 && table.attributes()[0] == std::string("maybe"));
    THROWS(Builder().add("a", {std::string("x\0y", 3)}), REDUCTA_ERROR_ARGUMENT, "NUL");
    THROWS(Builder().add("a", {UINT64_MAX}), REDUCTA_ERROR_ARGUMENT, "as text");
    THROWS(Builder().add("a", {1, 2}).add("b", {1}), REDUCTA_ERROR_DATA, "`b`");
    Table matrix = Builder().add_matrix({"a", "b", "d"}, std::vector<uint8_t>{0, 1, 1, 1, 1, 1}, true).add("e", {1, 2}).finish();
    CHECK(matrix.describe()["columns"].frame().repeats(4) == std::vector<size_t>({0, 1, 1}));
    Table coded = Builder().add_code_matrix({"a", "b", "d"}, {0, 0, 0, 1, 1, 0}, {"x", "y"}).finish();
    CHECK(coded.tree().used_attributes().column("attribute")[0].text() == "b");
    THROWS(Table::from_matrix({"a", "d"}, {1, 2, 3}), REDUCTA_ERROR_ARGUMENT, "whole rows");
}

static void results_are_ranges_that_outlive_their_table() {
    std::vector<Names> all;
    for (auto reduct : small().reducts({{"method", "all"}})) all.push_back(reduct.names());
    CHECK((all == std::vector<Names>{{"a", "b"}, {"a", "c", "e"}}));
    Core core = small().core();
    CHECK(Names(core.begin(), core.end()) == Names{"a"} && !core.partial() && core["notion"].text() == "generalized-decision");

    Reduct longer = small().reducts({{"method", "all"}})[1];
    Cell count = small().clauses().info()["count"];
    CHECK(printed(longer) == "{a, c, e}" && longer.indices()[2] == 3 && count.integer() == 3 && count.real() == 3);

    Reducts hitting = Table::from_discernibility_matrix({"x", "y", "z"}, {1, 1, 0, 0, 0, 1}).reducts({{"method", "all"}});
    Span<uint32_t> pairs = hitting.of_length(2);
    CHECK((std::vector(pairs.begin(), pairs.end()) == std::vector<uint32_t>{0, 2, 1, 2}) && hitting.attributes().size() == 3);
    CHECK(strstr(printed(hitting).c_str(), "{y, z}") && small().check({"a", "b"})["reduct"].flag());
}

static void counts_keep_all_their_digits() {
    // 70 clauses of two attributes each, with none shared, have 2^70 reducts.
    Names names;
    std::vector<uint8_t> cells(70 * 140);
    for (size_t column = 0; column < 140; column++) {
        names.push_back("a" + std::to_string(column));
        cells[column / 2 * 140 + column] = 1;
    }
    Reducts counted = Table::from_discernibility_matrix(names, cells).reducts({{"method", "all"}, {"count", true}});
    CHECK(counted.empty() && counted.count() == SIZE_MAX && counted.info()["count"].text() == "1180591620717411303424");
    THROWS(counted.info()["count"].integer(), REDUCTA_ERROR_ARGUMENT, "text()");
}

static void rules_and_trees_can_be_read_and_walked() {
    Table table = Builder().add("colour", {"red", "red", "blue"}).add("ripe", {"yes", "yes", "no"}).finish();
    Rules rules = table.rules({{"sort", "support"}});
    std::string seen;
    for (auto rule : rules) seen += rule["conditions"].text() + ":" + printed(rule["support"]) + " ";
    CHECK(seen == "colour = red:2 colour = blue:1 " && rules.select({1}).conditions()[0]["value"].text() == "blue");

    Tree tree = table.tree();
    CHECK(tree.cost() == "1" && std::distance(tree.begin(), tree.end()) == 3 && tree.branches().size() == 2);
    CHECK(tree.query(tree.answer(0, "blue"))["decision"].text() == "no" && tree.nodes()[1]["attribute"].missing());
    CHECK(tree.rules(table).size() == 2 && tree.counts().has("count"));
    THROWS(tree.answer(0, std::nullopt), REDUCTA_ERROR_DATA, "colour");

    Tree guess = table.tree({{"queries", "hypotheses"}});
    std::string other = guess.query(0)["hypothesis"].frame()[0]["value"].text() == "red" ? "blue" : "red";
    CHECK(guess.query(guess.confirm(0))["decision"].text() == (other == "red" ? "no" : "yes"));
    CHECK(guess.query(guess.counterexample(0, "colour", other))["decision"].text() == (other == "red" ? "yes" : "no"));
}

static void families_and_fronts_are_ranges_of_trees() {
    // Either attribute of an exclusive or can be asked first, and then the other must be.
    Table table = Table::from_matrix({"a", "b", "d"}, {0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0});
    std::set<std::string> roots;
    for (auto tree : table.family({{"costs", "depth"}})) roots.insert(tree.query(0)["attribute"].text());
    CHECK((roots == std::set<std::string>{"a", "b"}) && table.family().count() == "2");
    Front front = table.front({{"axes", {"depth", "nodes"}}});
    CHECK(front.size() == 1 && !front.partial() && (*front.begin()).info()["realizable_nodes"].integer() == 7);
    CHECK(Table::of_problem("sorting:4").rows() == 24 && Tree::of_problem("sorting:4", {{"method", "optimal"}}).cost() == "5");
}

static void problems_have_facts_and_gates_are_recognised() {
    CHECK(problem_facts("words:0*1*")["depth_growth"].text() == "logarithmic");
    CHECK(Table::of_problem("words:0*1*", {{"word-length", 3}}).system()["un"].integer() == 2);
    const char *wiring = "INPUT(a, b)\nOUTPUT(g)\ng = AND(a, b)";
    CHECK(recognise_gates(wiring, [](Span<uint8_t> x) { return x[0] | x[1]; })[0]["function"].text() == "OR");
    auto broken = [](Span<uint8_t>) -> bool { throw Error(REDUCTA_ERROR_IO, "unplugged"); };
    THROWS(recognise_gates(wiring, broken), REDUCTA_ERROR_IO, "unplugged");
}

static void noisy_data_has_stable_reducts_and_regions() {
    auto table = Table::from_matrix({"a", "b", "d"}, {0, 0, 1, 1, 0, 1, 1, 1, 0, 2, 0, 0});
    CHECK(table.dynamic({{"subtables", {"1-4", "2 3"}}})["core"].list() == Names{"b"});
    CHECK(table.dynamic_rules({{"sizes", 1}}).size() == 4);
    auto flat = table.regions({{"attributes", "a"}});
    CHECK(flat.info()["gamma"].real() == 0.5 && flat.atoms().size() == 4 && flat.members()[1]["region"].text() == "boundary");
    auto layered = table.hierarchy({{"target", 1}, {"layers", {"a", "b"}}});
    CHECK(layered.sets(1).size() == 2 && layered.predict(table)[2]["prediction"].text() == "negative");
}

static void a_table_and_its_cuts_survive_a_file() {
    Table iris = Table::read(root + "/tests/fixtures/iris.csv", {{"discretize", "width"}, {"bins", 2}});
    iris.write(scratch + "/iris.csv");
    Table again = Table::read(scratch + "/iris.csv", {{"cuts", iris.cuts_option()}});
    CHECK(again.rows() == 150 && again.cuts().size() == 4 && again.cuts().render("csv") == iris.cuts().render("csv"));
}

static void failures_are_exceptions_with_a_status() {
    THROWS(Table::read(scratch + "/absent.csv"), REDUCTA_ERROR_IO, "absent.csv");
    THROWS((Options{{"time-limt", 1.5}}), REDUCTA_ERROR_OPTION, "`time-limit`");
    THROWS(Options().set("threads", UINT64_MAX), REDUCTA_ERROR_OPTION, "18446744073709551615");
    THROWS(small().reducts()[1], REDUCTA_ERROR_ARGUMENT, "no listed reduct 1");
    THROWS(small().reducts()[0][9], REDUCTA_ERROR_ARGUMENT, "no such attribute");
    THROWS(small().describe()["rows"].text(), REDUCTA_ERROR_ARGUMENT, "`rows` does not hold text");
    THROWS(Options::describe()["name"], REDUCTA_ERROR_ARGUMENT, "not a record");
    THROWS(Options::describe().column(0)[9999], REDUCTA_ERROR_ARGUMENT, "no such row");
    THROWS(Tree::load("{"), REDUCTA_ERROR_DATA, "");
    Table table = small(), moved = std::move(table);
    THROWS(table.core(), REDUCTA_ERROR_ARGUMENT, "NULL");
    CHECK(moved.rows() == 4 && version() == reducta_version());
}

static void lambdas_stream_watch_and_stop() {
    std::set<std::string> seen;
    Reducts all = small().stream_reducts({{"method", "all"}}, [&](const Reduct &reduct) { seen.insert(printed(reduct)); });
    CHECK((seen == std::set<std::string>{"{a, b}", "{a, c, e}"}) && all.count() == 2 && all.empty() && !all.partial());

    Table hard = Table::read(root + "/tests/fixtures/hard.csv");
    int calls = 0;
    CHECK(hard.stream_reducts({{"method", "all"}}, [&](const Reduct &) { return ++calls < 3; }).partial() && calls == 3);
    Options endless{{"method", "all"}, {"count", true}};
    CHECK(hard.reducts(endless.on_progress([](const Progress &now) { return now.found == 0; })).partial());

    Cancel cancel;
    auto from_another_thread = [&](const Progress &) { std::thread([&] { cancel.request(); }).join(); };
    CHECK(hard.reducts(endless.cancel_with(cancel).on_progress(from_another_thread)).partial());
}

static void an_exception_in_a_callback_reaches_the_caller() {
    struct Mine {};
    Table hard = Table::read(root + "/tests/fixtures/hard.csv");
    int calls = 0, caught = 0;
    auto fail = [&](const auto &) { calls++, throw Mine(); };
    try {
        hard.stream_reducts({{"method", "all"}}, fail);
    } catch (Mine) {
        caught++;
    }
    try {
        hard.reducts(Options{{"method", "all"}, {"count", true}}.on_progress(fail));
    } catch (Mine) {
        caught++;
    }
    CHECK(calls == 2 && caught == 2 && small().core().size() == 1);
    THROWS(hard.stream_reducts({}, [&](const Reduct &) { hard.check({"absent"}); }), REDUCTA_ERROR_OPTION, "absent");
}

static void shards_merge_into_the_whole() {
    auto shard = [](const char *which) { return small().reducts_shard({{"method", "all"}, {"shard", which}}); };
    CHECK(Reducts::merge({shard("2/2"), shard("1/2")}).render() == small().reducts({{"method", "all"}}).render());
    THROWS(Reducts::merge({shard("2/2")}), REDUCTA_ERROR_DATA, "missing");
    CHECK(merge_dynamic({small().dynamic_shard({{"shard", "1/1"}})}).render() == small().dynamic().render());
    THROWS(Builder().add_arrow(nullptr), REDUCTA_ERROR_ARGUMENT, "`stream`");
}

static void run_all() {
    shards_merge_into_the_whole();
    containers_of_every_kind_make_columns();
    results_are_ranges_that_outlive_their_table();
    counts_keep_all_their_digits();
    rules_and_trees_can_be_read_and_walked();
    families_and_fronts_are_ranges_of_trees();
    problems_have_facts_and_gates_are_recognised();
    noisy_data_has_stable_reducts_and_regions();
    a_table_and_its_cuts_survive_a_file();
    failures_are_exceptions_with_a_status();
    lambdas_stream_watch_and_stop();
    an_exception_in_a_callback_reaches_the_caller();
}

int main(int, char **argv) {
    root = argv[1], scratch = argv[2];
    // Rust frees its record of a thread when the thread ends. That of the main thread would look lost to valgrind.
    std::thread(run_all).join();
}
