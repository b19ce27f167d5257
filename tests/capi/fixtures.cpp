// Runs tests/fixtures/cases.txt through the C++ header.

#include <reducta.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>
#include <variant>

using namespace reducta;
using Words = std::vector<std::string>;

static Words split(const std::string &text, const std::string &separator) {
    Words words;
    for (size_t start = 0, end = 0; end != text.npos; start = end + separator.size()) {
        end = text.find(separator, start);
        words.push_back(text.substr(start, end - start));
    }
    return words;
}

template <class T, class F> static std::vector<T> parsed(const Words &cells, T missing, F parse) {
    std::vector<T> values;
    for (const auto &cell : cells) values.push_back(cell == "?" ? missing : T(parse(cell)));
    return values;
}

template <class Items> static Words spelled(const Items &items) {
    Words cells;
    for (const auto &item : items) {
        std::ostringstream out;
        out << item;
        std::string cell = out.str();
        for (size_t at; cell[0] == '{' && (at = cell.find(", ")) != cell.npos;) cell.erase(at + 1, 1);
        cells.push_back(cell);
    }
    return cells;
}

struct Case {
    Builder builder;
    std::string file;
    std::optional<std::variant<Rules, Tree, Model>> model;
    Words reducts;
    /// Where the fields of the last result are looked for.
    std::vector<Frame> fields;

    void add(const std::string &type, const std::string &name, const Words &cells) {
        auto whole = [](const std::string &cell) { return std::stoll(cell); };
        auto position = [&](const std::string &cell) { return std::find(cells.begin(), cells.end(), cell) - cells.begin(); };
        if (type == "int32") builder.add(name, parsed<int32_t>(cells, INT32_MIN, whole));
        else if (type == "int64") builder.add(name, parsed<int64_t>(cells, INT64_MIN, whole));
        else if (type == "double") builder.add(name, parsed<double>(cells, NAN, [](auto &cell) { return std::stod(cell); }));
        else if (type == "text") builder.add(name, parsed<std::optional<std::string>>(cells, {}, [](auto &cell) { return cell; }));
        else builder.add_codes(name, parsed<int32_t>(cells, -1, position), cells);
    }

    template <class Found> void keep(Found found) {
        if constexpr (std::is_same_v<Found, Rules>) fields.push_back(found.frame());
        fields.push_back(found.info());
        model = std::move(found);
    }

    void call(const std::string &name, const Words &settings) {
        Options options;
        for (const auto &setting : settings) options.set(split(setting, "=")[0], setting.substr(setting.find('=') + 1));
        Options roles = options.extract("table");
        roles.set("unlabelled", name == "predict");
        Table table = file.empty() ? builder.finish(roles) : Table::read(file, roles);
        fields.clear();
        if (name == "core") fields.push_back(table.core(options));
        else if (name == "reducts") {
            Reducts found = table.reducts(options);
            reducts = spelled(found);
            fields.push_back(found.info());
        } else if (name == "rules") keep(table.rules(options));
        else if (name == "tree") keep(table.tree(options));
        else if (name == "fit") keep(table.fit(options));
        else if (name == "validate") fields.push_back(table.validate(options));
        else if (name == "filter") keep(std::get<Rules>(model.value()).filter(options));
        else if (name == "reload") std::visit([&](auto &last) { keep(last.load(last.save())); }, model.value());
        else if (name == "predict") std::visit([&](auto &last) { fields.push_back(last.predict(table, options)); }, model.value());
        else throw std::logic_error("there is no step " + name);
    }

    Words cells(const Words &path) const {
        for (const auto &frame : fields) {
            if (frame.has(path[0])) return spelled(path.size() == 1 ? frame.column(path[0]) : frame[path[0]].frame().column(path[1]));
        }
        return path[0] == "reducts" ? reducts : Words{"no such field"};
    }

    bool holds(const Words &step, const Words &before, const std::string &folder) {
        auto from = [&](int start) { return Words(step.begin() + start, step.end()); };
        if (step[0] == "case") *this = Case();
        else if (step[0] == "column") {
            if (before[0] != "column") builder = Builder(), file.clear();
            add(step[1], step[2], from(3));
        } else if (step[0] == "file") file = folder + step[1];
        else if (step[0] == "expect") return cells(split(step[1], ".")) == from(2);
        else if (step[0] == "shows") {
            return std::visit([&](auto &last) { return last.render(step[1]); }, model.value()).find(step[2]) != std::string::npos;
        } else if (step[0] != "fails") {
            try {
                call(step[0], from(1));
                return before[0] != "fails";
            } catch (const Error &error) {
                if (before[0] != "fails" || std::string(error.what()).find(before[1]) == std::string::npos) throw;
            }
        }
        return true;
    }
};

int main(int, char **argv) {
    const std::string folder = std::string(argv[1]) + "/tests/fixtures/";
    std::ifstream cases(folder + "cases.txt");
    Case state;
    Words before;
    std::string line;
    for (int number = 1; std::getline(cases, line); number++) {
        if (line.empty() || line[0] == '#') continue;
        std::replace(line.begin(), line.end(), '~', '\n');
        if (!state.holds(split(line, " | "), before, folder)) {
            std::cerr << "cases.txt:" << number << ": `" << line << "` does not hold\n";
            return 1;
        }
        before = split(line, " | ");
    }
    return before.empty();
}
