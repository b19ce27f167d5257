// Reducta for C++17: reducts, cores, decision rules and decision trees of decision tables. MIT OR Apache-2.0.
//
//     auto table = reducta::Table::read("zoo.csv");
//     for (auto reduct : table.reducts({{"method", "all-shortest"}})) std::cout << reduct << '\n';
//
// Each method is one call of reducta.h, which describes it. Handles are move-only and free themselves. A failure
// throws reducta::Error; a limit that you set does not, and shows in the result's partial(). A cell, row or reduct
// keeps its result alive, while a pointer, Span or string_view is good only as long as what it came from.

#ifndef REDUCTA_HPP
#define REDUCTA_HPP

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "reducta.h"

namespace reducta {

/// A failed call. what() names the cause and the remedy.
class Error : public std::runtime_error {
    reducta_status status_;

public:
    Error(reducta_status status, const std::string &message) : std::runtime_error(message), status_(status) {}
    reducta_status status() const noexcept { return status_; }
};

/// A view of an array.
template <class T> class Span {
    const T *data_;
    size_t size_;

public:
    Span(const T *data, size_t size) : data_(data), size_(size) {}
    const T *data() const { return data_; }
    size_t size() const { return size_; }
    const T *begin() const { return data_; }
    const T *end() const { return data_ + size_; }
    const T &operator[](size_t index) const { return data_[index]; }
};

namespace detail {

inline void require(bool holds, const char *message) {
    if (!holds) throw Error(REDUCTA_ERROR_ARGUMENT, message);
}

/// Owns a handle of the C API. The pointer is shared only with the views that keep it alive.
template <class T, void (*Free)(T *)> class Handle {
protected:
    std::shared_ptr<T> handle_;

public:
    using c_type = T;
    /// Takes over a handle that the C API made.
    explicit Handle(T *handle) : handle_(handle, Free) {}
    explicit Handle(std::shared_ptr<T> handle) : handle_(std::move(handle)) {}
    Handle(Handle &&) noexcept = default;
    Handle &operator=(Handle &&) noexcept = default;
    /// The handle, for the C API. It still belongs to this object.
    T *get() const noexcept { return handle_.get(); }
};

/// An argument as the C API takes it.
template <class T, class = std::enable_if_t<std::is_scalar_v<T>>> T raw(T value) { return value; }
template <class T, void (*Free)(T *)> T *raw(const Handle<T, Free> &handle) { return handle.get(); }
inline const char *raw(const std::string &text) {
    require(text.find('\0') == text.npos, "text cannot hold a NUL character");
    return text.c_str();
}
template <class T> const char *raw(const std::optional<T> &text) { return text ? raw(*text) : nullptr; }

template <class Texts> std::vector<const char *> pointers(const Texts &texts) {
    std::vector<const char *> all;
    all.reserve(std::size(texts));
    for (const auto &text : texts) all.push_back(raw(text));
    return all;
}

/// What a callback threw, until the library has returned. Callbacks run on the calling thread.
inline thread_local std::exception_ptr thrown;

/// Runs a user's callback, which returns nothing or whether to go on, and answers the library.
template <class F, class T> int shield(F &callback, const T &argument) noexcept {
    try {
        if (thrown) return 1;
        if constexpr (std::is_void_v<decltype(callback(argument))>) return callback(argument), 0;
        else return !callback(argument);
    } catch (...) {
        thrown = std::current_exception();
        return 1;
    }
}

/// Calls a function whose last argument is the error, and throws if it failed.
template <class F, class... A> void call(F function, const A &...arguments) {
    reducta_error *error = nullptr;
    function(raw(arguments)..., &error);
    std::unique_ptr<reducta_error, void (*)(reducta_error *)> owner(error, reducta_error_free);
    if (thrown) std::rethrow_exception(std::exchange(thrown, nullptr));
    if (error) throw Error(reducta_error_status(error), reducta_error_message(error));
}

/// Calls a function with one output, which is text, a handle or a plain value, and returns that.
template <class R, class F, class... A> R make(F function, const A &...arguments) {
    if constexpr (std::is_trivial_v<R>) {
        R out{};
        call(function, arguments..., &out);
        return out;
    } else if constexpr (std::is_same_v<R, std::string>) {
        return std::unique_ptr<char, void (*)(char *)>(make<char *>(function, arguments...), reducta_text_free).get();
    } else {
        typename R::c_type *out = nullptr;
        try {
            call(function, arguments..., &out);
        } catch (...) {
            R partial(out); // A callback that throws leaves one behind.
            throw;
        }
        return R(out);
    }
}

template <class T> struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using difference_type = std::ptrdiff_t;
    using value_type = T;
    using reference = T;
    using pointer = void;
    size_t index;
    std::function<T(size_t)> item;
    T operator*() const { return item(index); }
    Iterator &operator++() { return ++index, *this; }
    Iterator operator++(int) { return {index++, item}; }
    bool operator==(const Iterator &other) const { return index == other.index; }
    bool operator!=(const Iterator &other) const { return index != other.index; }
};

/// Makes a range of a class that has size() and operator[].
template <class Self, class T> struct Range {
    Iterator<T> begin() const { return {0, [this](size_t index) { return static_cast<const Self &>(*this)[index]; }}; }
    Iterator<T> end() const { return {static_cast<const Self &>(*this).size(), nullptr}; }
    bool empty() const { return static_cast<const Self &>(*this).size() == 0; }
};

} // namespace detail

using detail::call;
using detail::make;

inline std::string_view version() { return reducta_version(); }

class Frame;

/// A cell of a frame. Asking for a type that it does not have is an error.
class Cell {
    std::shared_ptr<reducta_frame> frame_;
    reducta_column column_;
    size_t row_;

    template <class T> const T &at(const T *cells, const char *type) const {
        if (cells) return cells[row_];
        throw Error(REDUCTA_ERROR_ARGUMENT, std::string("`") + column_.name + "` does not hold " + type);
    }

public:
    Cell(std::shared_ptr<reducta_frame> frame, const reducta_column &column, size_t row)
        : frame_(std::move(frame)), column_(column), row_(row) {
        detail::require(row < column.rows, "the frame has no such row");
    }
    bool missing() const {
        if (column_.kind == REDUCTA_COLUMN_LABELS) return column_.codes[row_] == REDUCTA_NO_LABEL;
        return column_.integers ? column_.integers[row_] == INT64_MIN : column_.reals && std::isnan(column_.reals[row_]);
    }
    /// A whole number, or a count that fits. A missing one is INT64_MIN.
    int64_t integer() const {
        if (column_.kind != REDUCTA_COLUMN_COUNTS) return at(column_.integers, "whole numbers");
        detail::require(real() < 0x1p63, "the count does not fit in 64 bits: ask for its text()");
        return std::stoll(text());
    }
    /// Any number. A missing one is NaN.
    double real() const { return missing() ? NAN : column_.integers ? double(integer()) : at(column_.reals, "numbers"); }
    bool flag() const { return at(column_.flags, "truth values"); }
    std::vector<std::string> list() const {
        std::vector<std::string> items;
        for (size_t end = at(column_.ends, "lists"), i = row_ ? column_.ends[row_ - 1] : 0; i < end; ++i) {
            items.emplace_back(column_.labels[column_.codes[i]]);
        }
        return items;
    }
    inline Frame frame() const;
    /// A label, or all the digits of a count. A missing label is empty.
    std::string text() const {
        if (column_.kind == REDUCTA_COLUMN_COUNTS) return column_.labels[row_];
        uint32_t code = at(column_.kind == REDUCTA_COLUMN_LABELS ? column_.codes : nullptr, "text");
        return code == REDUCTA_NO_LABEL ? "" : column_.labels[code];
    }
    friend inline std::ostream &operator<<(std::ostream &out, const Cell &cell);
};

/// A column of a frame: a range of cells.
class Column : public detail::Range<Column, Cell> {
    std::shared_ptr<reducta_frame> frame_;
    reducta_column view_;

public:
    Column(std::shared_ptr<reducta_frame> frame, reducta_column view) : frame_(std::move(frame)), view_(view) {}
    std::string name() const { return view_.name; }
    size_t size() const { return view_.rows; }
    Cell operator[](size_t row) const { return {frame_, view_, row}; }
    /// Its type and flat arrays, which are the fast way through many rows.
    const reducta_column &view() const { return view_; }
};

/// A row of a frame.
class Row {
    std::shared_ptr<reducta_frame> frame_;
    size_t row_;

public:
    Row(std::shared_ptr<reducta_frame> frame, size_t row) : frame_(std::move(frame)), row_(row) {}
    Cell operator[](const std::string &name) const {
        return {frame_, make<reducta_column>(reducta_frame_find, frame_.get(), name), row_};
    }
};

/// Named, typed columns: a range of rows. A record has one row, whose cells are its fields.
class Frame : public detail::Handle<reducta_frame, reducta_frame_free>, public detail::Range<Frame, Row> {
public:
    using Handle::Handle;
    size_t size() const { return reducta_frame_rows(get()); }
    size_t columns() const { return reducta_frame_columns(get()); }
    bool is_record() const { return reducta_frame_is_record(get()); }
    Column column(size_t index) const { return {handle_, make<reducta_column>(reducta_frame_column, *this, index)}; }
    Column column(const std::string &name) const { return {handle_, make<reducta_column>(reducta_frame_find, *this, name)}; }
    /// For each row of a column of lists: the row itself, or an earlier one with the same list.
    std::vector<size_t> repeats(size_t index) const {
        const size_t *rows;
        return call(reducta_frame_repeats, *this, index, &rows), std::vector<size_t>(rows, rows + size());
    }
    bool has(const std::string &name) const {
        reducta_column found;
        return reducta_frame_find(get(), detail::raw(name), &found, nullptr) == REDUCTA_OK;
    }
    Row operator[](size_t row) const { return {handle_, row}; }
    /// A field of a record.
    Cell operator[](const std::string &field) const {
        detail::require(is_record(), "the frame is a table, not a record: ask for a row or a column");
        return column(field)[0];
    }
    detail::Iterator<Row> begin() const { return {0, [frame = handle_](size_t row) { return Row(frame, row); }}; }
    /// Whether a limit stopped the call that made it.
    bool partial() const { return is_record() && has("complete") && !(*this)["complete"].flag(); }
    std::string render(const std::string &format = "text") const { return make<std::string>(reducta_frame_render, *this, format); }
    friend std::ostream &operator<<(std::ostream &out, const Frame &frame) { return out << frame.render(); }
};

Frame Cell::frame() const {
    return Frame(std::shared_ptr<reducta_frame>(frame_, const_cast<reducta_frame *>(at(column_.frames, "frames"))));
}

namespace detail {

template <class Names> std::ostream &write_set(std::ostream &out, const Names &names, const char *comma = "") {
    out << '{';
    for (const auto &name : names) out << std::exchange(comma, ", ") << name;
    return out << '}';
}

/// A result that has an info record.
template <class T, void (*Free)(T *), auto Info> struct Result : Handle<T, Free> {
    using Handle<T, Free>::Handle;
    /// Its figures, and the settings that it was made with.
    Frame info() const { return make<Frame>(Info, *this); }
    /// Whether a limit stopped the search, so that this is only the best so far.
    bool partial() const { return info().partial(); }
};

/// A result that can also be written out.
template <class T, void (*Free)(T *), auto Info, auto Render> struct Printable : Result<T, Free, Info> {
    using Result<T, Free, Info>::Result;
    std::string render(const std::string &format = "text") const { return make<std::string>(Render, *this, format); }
    friend std::ostream &operator<<(std::ostream &out, const Printable &result) { return out << result.render(); }
};

} // namespace detail

std::ostream &operator<<(std::ostream &out, const Cell &cell) {
    if (cell.missing()) return out << '?';
    switch (cell.column_.kind) {
    case REDUCTA_COLUMN_INTEGERS: return out << cell.integer();
    case REDUCTA_COLUMN_REALS: return out << cell.real();
    case REDUCTA_COLUMN_FLAGS: return out << (cell.flag() ? "true" : "false");
    case REDUCTA_COLUMN_LISTS: return detail::write_set(out, cell.list());
    case REDUCTA_COLUMN_FRAMES: return out << cell.frame();
    default: return out << cell.text();
    }
}

/// Stops the calls whose options hold it. Any thread may use it at any time.
struct Cancel : detail::Handle<reducta_cancel, reducta_cancel_free> {
    Cancel() : Handle(reducta_cancel_new()) {}
    void request() const noexcept { reducta_cancel_request(get()); }
};

using Progress = reducta_progress;

/// Named options: `{{"method", "all"}, {"time-limit", 1.5}, {"ignore", {"id", "name"}}}`.
class Options : public detail::Handle<reducta_options, reducta_options_free> {
    std::shared_ptr<void> progress_;

public:
    /// One name and its value: text, a number, a truth value, or a list of texts.
    class Setting {
        friend Options;
        std::function<void(Options &)> apply_;

    public:
        template <class T> Setting(std::string name, T value) : apply_([=](Options &to) { to.set(name, value); }) {}
        Setting(std::string name, std::initializer_list<std::string> items) : Setting(name, std::vector(items)) {}
    };

    using Handle::Handle;
    Options() : Handle(reducta_options_new()) {}
    Options(std::initializer_list<Setting> settings) : Options() {
        for (const auto &setting : settings) setting.apply_(*this);
    }
    template <class T = std::vector<std::string>> Options &set(const std::string &name, const T &value) {
        if constexpr (std::is_floating_point_v<T>) {
            call(reducta_options_set_real, *this, name, double(value));
        } else if constexpr (std::is_integral_v<T> && std::numeric_limits<T>::digits < 64) {
            call(reducta_options_set_integer, *this, name, int64_t(value));
        } else if constexpr (std::is_integral_v<T>) {
            set(name, std::to_string(value));
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            call(reducta_options_set_text, *this, name, std::string(value));
        } else {
            call(reducta_options_set_list, *this, name, detail::pointers(value).data(), std::size(value));
        }
        return *this;
    }
    Options &cancel_with(const Cancel &cancel) { return call(reducta_options_set_cancel, *this, cancel), *this; }
    /// `callback(const Progress &)` runs on the calling thread. It cancels the call by returning false or by throwing.
    template <class F> Options &on_progress(F callback) {
        auto kept = std::make_shared<F>(std::move(callback));
        reducta_progress_callback relay = [](const Progress *now, void *f) { return detail::shield(*static_cast<F *>(f), *now); };
        call(reducta_options_set_progress, *this, relay, kept.get());
        progress_ = std::move(kept);
        return *this;
    }
    /// Moves the options of one call, such as "table", into new options.
    Options extract(const std::string &owner) {
        auto part = make<Options>(reducta_options_extract, *this, owner);
        part.progress_ = progress_;
        return part;
    }
    /// Every option, as a table.
    static Frame describe() { return make<Frame>(reducta_options_describe); }
};

/// A set of attributes: a range of their names. One that is streamed is good during the callback alone.
class Reduct : public detail::Range<Reduct, std::string_view> {
    Span<uint32_t> indices_;
    const char *const *names_;
    std::shared_ptr<void> owner_;

public:
    Reduct(Span<uint32_t> indices, const char *const *names, std::shared_ptr<void> owner = nullptr)
        : indices_(indices), names_(names), owner_(std::move(owner)) {}
    size_t size() const { return indices_.size(); }
    std::string_view operator[](size_t index) const {
        detail::require(index < size(), "the reduct has no such attribute");
        return names_[indices_[index]];
    }
    Span<uint32_t> indices() const { return indices_; }
    std::vector<std::string> names() const { return {begin(), end()}; }
    friend std::ostream &operator<<(std::ostream &out, const Reduct &reduct) { return detail::write_set(out, reduct); }
};

/// Reducts, or clauses: a range of those that are listed.
struct Reducts : detail::Printable<reducta_reducts, reducta_reducts_free, reducta_reducts_info, reducta_reducts_render>,
                 detail::Range<Reducts, Reduct> {
    using Printable::Printable;
    /// How many were found, listed or not.
    size_t count() const { return reducta_reducts_count(get()); }
    size_t size() const { return reducta_reducts_listed(get()); }
    Span<const char *> attributes() const { return {reducta_reducts_names(get()), reducta_reducts_attributes(get())}; }
    Reduct operator[](size_t index) const {
        const uint32_t *indices;
        auto length = make<size_t>(reducta_reducts_get, *this, index, &indices);
        return {{indices, length}, attributes().data(), handle_};
    }
    /// The attribute indices of all reducts of one length, one reduct after another.
    Span<uint32_t> of_length(size_t length) const {
        const uint32_t *indices;
        auto rows = make<size_t>(reducta_reducts_of_length, *this, length, &indices);
        return {indices, rows * length};
    }
    /// Puts together every Table::reducts_shard() of one search.
    static Reducts merge(const std::vector<std::string> &shards, const Options &options = {}) {
        return make<Reducts>(reducta_merge_reducts, detail::pointers(shards).data(), shards.size(), options);
    }
};

/// Puts together every Table::dynamic_shard() of one family.
inline Frame merge_dynamic(const std::vector<std::string> &shards, const Options &options = {}) {
    return make<Frame>(reducta_merge_dynamic, detail::pointers(shards).data(), shards.size(), options);
}

/// The core: a record, and a range of the names of its attributes.
struct Core : Frame {
    using Frame::Frame;
    std::vector<std::string> names() const { return (*this)["core"].list(); }
    size_t size() const { return names().size(); }
    bool empty() const { return size() == 0; }
    detail::Iterator<std::string> begin() const { return {0, [all = names()](size_t index) { return all[index]; }}; }
    detail::Iterator<std::string> end() const { return {size(), nullptr}; }
};

using TableHandle = detail::Handle<reducta_table, reducta_table_free>;

/// Decision rules: a range of the rows of their frame().
struct Rules : detail::Printable<reducta_rules, reducta_rules_free, reducta_rules_info, reducta_rules_render> {
    using Printable::Printable;
    size_t size() const { return reducta_rules_count(get()); }
    bool empty() const { return size() == 0; }
    detail::Iterator<Row> begin() const { return frame().begin(); }
    detail::Iterator<Row> end() const { return {size(), nullptr}; }
    Frame frame() const { return make<Frame>(reducta_rules_frame, *this); }
    Frame conditions() const { return make<Frame>(reducta_rules_conditions, *this); }
    Frame used_attributes() const { return make<Frame>(reducta_rules_used_attributes, *this); }
    Rules filter(const Options &options) const { return make<Rules>(reducta_rules_filter, *this, options); }
    Rules select(const std::vector<size_t> &positions) const {
        return make<Rules>(reducta_rules_select, *this, positions.data(), positions.size());
    }
    Frame predict(const TableHandle &rows, const Options &options = {}) const {
        return make<Frame>(reducta_rules_predict, *this, rows, options);
    }
    std::string save() const { return make<std::string>(reducta_rules_save, *this); }
    static Rules load(std::string_view saved) { return make<Rules>(reducta_rules_load, saved.data(), saved.size()); }
};

/// A decision tree: a range of the rows of its nodes(), root first.
struct Tree : detail::Printable<reducta_tree, reducta_tree_free, reducta_tree_info, reducta_tree_render> {
    using Printable::Printable;
    size_t size() const { return reducta_tree_size(get()); }
    detail::Iterator<Row> begin() const { return nodes().begin(); }
    detail::Iterator<Row> end() const { return {size(), nullptr}; }
    /// Decimal text, since it may pass 64 bits. `info()["cost"].integer()` is the number.
    std::string cost() const { return get() ? reducta_tree_cost(get()) : ""; }
    Frame nodes() const { return make<Frame>(reducta_tree_nodes, *this); }
    Frame branches() const { return make<Frame>(reducta_tree_branches, *this); }
    Frame counts() const { return make<Frame>(reducta_tree_counts, *this); }
    Frame used_attributes() const { return make<Frame>(reducta_tree_used_attributes, *this); }
    Frame layout() const { return make<Frame>(reducta_tree_layout, *this); }
    Frame query(size_t node) const { return make<Frame>(reducta_tree_query, *this, node); }
    size_t answer(size_t node, const std::optional<std::string> &value) const {
        return make<size_t>(reducta_tree_answer, *this, node, value);
    }
    size_t confirm(size_t node) const { return make<size_t>(reducta_tree_confirm, *this, node); }
    size_t counterexample(size_t node, const std::string &attribute, const std::optional<std::string> &value) const {
        return make<size_t>(reducta_tree_counterexample, *this, node, attribute, value);
    }
    Rules rules(const TableHandle &table, const Options &options = {}) const {
        return make<Rules>(reducta_tree_rules, *this, table, options);
    }
    Frame predict(const TableHandle &rows, const Options &options = {}) const {
        return make<Frame>(reducta_tree_predict, *this, rows, options);
    }
    std::string save() const { return make<std::string>(reducta_tree_save, *this); }
    static Tree load(std::string_view saved) { return make<Tree>(reducta_tree_load, saved.data(), saved.size()); }
    /// A tree for a problem such as "sorting:9", which may need no table.
    static Tree of_problem(const std::string &problem, const Options &options = {}) {
        return make<Tree>(reducta_problem_tree, problem, options);
    }
};

/// All optimal trees of a table: a range that makes each when it is asked for.
struct Family : detail::Result<reducta_family, reducta_family_free, reducta_family_info>, detail::Range<Family, Tree> {
    using Result::Result;
    /// Decimal text, since it may have thousands of digits.
    std::string count() const { return get() ? reducta_family_count(get()) : "0"; }
    /// The count, or SIZE_MAX if it is more.
    size_t size() const { return size_t(std::min<unsigned long long>(std::strtoull(count().c_str(), nullptr, 10), SIZE_MAX)); }
    Tree tree(const std::string &number) const { return make<Tree>(reducta_family_tree, *this, number); }
    Tree operator[](size_t number) const { return tree(std::to_string(number)); }
};

/// The Pareto front of two costs: a range of trees, one for each row of `info()["points"]`.
struct Front : detail::Result<reducta_front, reducta_front_free, reducta_front_info>, detail::Range<Front, Tree> {
    using Result::Result;
    size_t size() const { return reducta_front_size(get()); }
    Tree operator[](size_t point) const { return make<Tree>(reducta_front_tree, *this, point); }
};

/// A probabilistic decision table, or a hierarchy of them. info() has its gamma and lambda.
struct Regions : detail::Result<reducta_regions, reducta_regions_free, reducta_regions_info> {
    using Result::Result;
    Frame sets(size_t layer = 0) const { return make<Frame>(reducta_regions_sets, *this, layer); }
    Frame atoms(size_t layer = 0) const { return make<Frame>(reducta_regions_atoms, *this, layer); }
    Frame members() const { return make<Frame>(reducta_regions_members, *this); }
    Frame predict(const TableHandle &rows, const Options &options = {}) const {
        return make<Frame>(reducta_regions_predict, *this, rows, options);
    }
};

/// A classifier that takes raw rows.
struct Model : detail::Printable<reducta_model, reducta_model_free, reducta_model_info, reducta_model_render> {
    using Printable::Printable;
    /// A table of `prediction` and `fallback`. The options `probabilities` and `reasons` add columns.
    Frame predict(const TableHandle &rows, const Options &options = {}) const {
        return make<Frame>(reducta_model_predict, *this, rows, options);
    }
    Frame rules() const { return make<Frame>(reducta_model_rules, *this); }
    Frame used_attributes() const { return make<Frame>(reducta_model_used_attributes, *this); }
    Tree tree() const { return make<Tree>(reducta_model_tree, *this); }
    std::string save() const { return make<std::string>(reducta_model_save, *this); }
    static Model load(std::string_view saved) { return make<Model>(reducta_model_load, saved.data(), saved.size()); }
    /// Replaces the file only once the new one is whole.
    void write(const std::string &path) const { call(reducta_model_write, *this, path); }
    static Model read(const std::string &path) { return make<Model>(reducta_model_read, path); }
};

/// A decision table, or rows to classify.
struct Table : TableHandle {
    using TableHandle::TableHandle;
    static Table read(const std::string &path, const Options &options = {}) {
        return make<Table>(reducta_table_read, path, options);
    }
    static Table of_problem(const std::string &problem, const Options &options = {}) {
        return make<Table>(reducta_problem_table, problem, options);
    }
    /// From numbers, row after row, with a name for each column.
    static Table from_matrix(const std::vector<std::string> &names, const std::vector<double> &cells, const Options &options = {}) {
        return make<Table>(reducta_table_from_matrix, cells.data(), height(cells.size(), names.size()), names.size(),
                                   detail::pointers(names).data(), options);
    }
    static Table from_discernibility_matrix(const std::vector<std::string> &names, const std::vector<uint8_t> &cells) {
        return make<Table>(reducta_table_from_discernibility_matrix, cells.data(), height(cells.size(), names.size()),
                                   names.size(), detail::pointers(names).data());
    }
    void write(const std::string &path, const Options &options = {}) const { call(reducta_table_write, *this, path, options); }

    size_t rows() const { return reducta_table_rows(get()); }
    Span<const char *> attributes() const { return {reducta_table_names(get()), reducta_table_attributes(get())}; }
    Frame describe(const Options &options = {}) const { return make<Frame>(reducta_describe, *this, options); }
    Frame cuts() const { return make<Frame>(reducta_table_cuts, *this); }
    std::string cuts_option() const { return make<std::string>(reducta_table_cuts_option, *this); }

    Core core(const Options &options = {}) const { return make<Core>(reducta_find_core, *this, options); }
    Frame check(const std::vector<std::string> &names, const Options &options = {}) const {
        return make<Frame>(reducta_check_attributes, *this, detail::pointers(names).data(), names.size(), options);
    }
    Reducts reducts(const Options &options = {}) const { return make<Reducts>(reducta_find_reducts, *this, options); }
    /// Hands each reduct to `callback(const Reduct &)`, which stops the search by returning false or by throwing.
    template <class F> Reducts stream_reducts(const Options &options, F callback) const {
        auto named = [&, names = attributes().data()](Span<uint32_t> indices) { return callback(Reduct(indices, names)); };
        using Named = decltype(named);
        reducta_reduct_callback relay = [](const uint32_t *indices, size_t length, void *f) {
            return detail::shield(*static_cast<Named *>(f), Span(indices, length));
        };
        return make<Reducts>(reducta_stream_reducts, *this, options, relay, &named);
    }
    Reducts clauses(const Options &options = {}) const { return make<Reducts>(reducta_find_clauses, *this, options); }
    Frame dynamic(const Options &options = {}) const { return make<Frame>(reducta_find_dynamic, *this, options); }
    /// One part of a search, which the option "shard" names.
    std::string reducts_shard(const Options &options) const { return make<std::string>(reducta_shard_reducts, *this, options); }
    std::string dynamic_shard(const Options &options) const { return make<std::string>(reducta_shard_dynamic, *this, options); }
    Rules dynamic_rules(const Options &options = {}) const { return make<Rules>(reducta_find_dynamic_rules, *this, options); }
    Regions regions(const Options &options = {}) const { return make<Regions>(reducta_find_regions, *this, options); }
    Regions hierarchy(const Options &options = {}) const { return make<Regions>(reducta_build_hierarchy, *this, options); }
    Frame bounds(const Options &options = {}) const { return make<Frame>(reducta_find_bounds, *this, options); }
    Frame system(const Options &options = {}) const { return make<Frame>(reducta_find_system, *this, options); }
    Frame proof(const Options &options = {}) const { return make<Frame>(reducta_find_proof, *this, options); }
    /// Checks what `proof().render("json")` gave.
    Frame verify(std::string_view json, const Options &options = {}) const {
        return make<Frame>(reducta_verify_proof, *this, json.data(), json.size(), options);
    }
    Frame characteristic(const Options &options = {}) const { return make<Frame>(reducta_find_characteristic, *this, options); }
    Table canonical_form(const Options &options = {}) const { return make<Table>(reducta_canonical_form, *this, options); }
    Frame canonical_frame(const Options &options = {}) const { return make<Frame>(reducta_canonical_frame, *this, options); }
    /// Each column is a subset, with 1 for its elements and 0 for the others.
    Frame set_cover(const Options &options = {}) const { return make<Frame>(reducta_set_cover, *this, options); }
    Rules rules(const Options &options = {}) const { return make<Rules>(reducta_find_rules, *this, options); }
    Tree tree(const Options &options = {}) const { return make<Tree>(reducta_build_tree, *this, options); }
    Model fit(const Options &options = {}) const { return make<Model>(reducta_fit, *this, options); }
    Frame validate(const Options &options = {}) const { return make<Frame>(reducta_validate, *this, options); }
    Family family(const Options &options = {}) const { return make<Family>(reducta_find_family, *this, options); }
    Front front(const Options &options = {}) const { return make<Front>(reducta_find_front, *this, options); }

private:
    static size_t height(size_t cells, size_t columns) {
        detail::require(columns && cells % columns == 0, "the cells must fill whole rows, with one for each name");
        return cells / columns;
    }
};

/// What is known about a problem such as "circuit:adder.bench" or "words:0*1*".
inline Frame problem_facts(const std::string &problem, const Options &options = {}) {
    return detail::make<Frame>(reducta_problem_facts, problem, options);
}

/// Tells AND gates from OR gates. `device(Span<uint8_t>)` gets the inputs once for each gate, and returns the output.
template <class F> Frame recognise_gates(const std::string &circuit, F device, const Options &options = {}) {
    reducta_circuit_callback relay = [](const uint8_t *inputs, size_t length, bool *output, void *f) {
        auto ask = [&](Span<uint8_t> values) { *output = static_cast<bool>((*static_cast<F *>(f))(values)); };
        return detail::shield(ask, Span(inputs, length));
    };
    return detail::make<Frame>(reducta_recognise_gates, circuit, options, relay, &device);
}

/// Collects the columns of a table. Each call copies what it is given.
struct Builder : detail::Handle<reducta_builder, reducta_builder_free> {
    Builder() : Handle(reducta_builder_new()) {}
    /// Adds a container of numbers, truth values or texts. NaN, nullopt, a null pointer, INT32_MIN and INT64_MIN are missing.
    template <class Cells> Builder &add(const std::string &name, const Cells &cells) {
        using T = std::decay_t<decltype(*std::begin(cells))>;
        if constexpr (std::is_same_v<T, bool>) {
            return add_codes(name, {std::begin(cells), std::end(cells)}, {"false", "true"});
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            return add(name, std::vector<std::string>(std::begin(cells), std::end(cells)));
        } else if constexpr (std::is_floating_point_v<T>) {
            return numbers<double>(reducta_builder_add_doubles, name, cells);
        } else if constexpr (std::is_integral_v<T> && std::numeric_limits<T>::digits < 32) {
            return numbers<int32_t>(reducta_builder_add_int32, name, cells);
        } else if constexpr (std::is_integral_v<T>) {
            if constexpr (std::is_unsigned_v<T>) {
                for (uint64_t cell : cells) detail::require(cell >> 63 == 0, "a cell is above INT64_MAX: add the column as text");
            }
            return numbers<int64_t>(reducta_builder_add_int64, name, cells);
        } else {
            return call(reducta_builder_add_strings, *this, name, detail::pointers(cells).data(), std::size(cells)), *this;
        }
    }
    template <class T> Builder &add(const std::string &name, std::initializer_list<T> cells) { return add(name, std::vector<T>(cells)); }
    /// Adds indices into `labels`; a negative one is missing. With `ordered`, thresholds follow the order of `labels`.
    Builder &add_codes(const std::string &name, const std::vector<int32_t> &cells, const std::vector<std::string> &labels,
                       bool ordered = false) {
        call(reducta_builder_add_codes, *this, name, cells.data(), cells.size(), detail::pointers(labels).data(),
                     labels.size(), 0u, ordered);
        return *this;
    }
    /// Adds a decision column with a set of decisions in each row, any of which is right.
    Builder &add_sets(const std::string &name, const std::vector<std::vector<std::string>> &sets) {
        std::vector<const char *> labels;
        std::vector<size_t> ends;
        for (const auto &set : sets) {
            for (const auto &label : set) labels.push_back(detail::raw(label));
            ends.push_back(labels.size());
        }
        return call(reducta_builder_add_sets, *this, name, ends.data(), ends.size(), labels.data(), labels.size()), *this;
    }
    /// Adds a matrix of numbers, column after column, or row after row with `by_rows`. NaN is missing.
    template <class T>
    Builder &add_matrix(const std::vector<std::string> &names, const std::vector<T> &cells, bool by_rows = false,
                        const Options &options = {}) {
        size_t columns = names.size();
        detail::require(columns && cells.size() % columns == 0, "the cells must fill whole rows, with one for each name");
        std::string kind = std::is_floating_point_v<T> ? "float" : std::is_signed_v<T> ? "int" : "uint";
        call(reducta_builder_add_matrix, *this, detail::pointers(names).data(), kind + std::to_string(8 * sizeof(T)),
             cells.data(), cells.size() / columns, columns, by_rows, options);
        return *this;
    }
    /// Adds a matrix of indices into `labels`, column after column. The rest is as in `add_codes`.
    Builder &add_code_matrix(const std::vector<std::string> &names, const std::vector<int32_t> &cells,
                             const std::vector<std::string> &labels, bool ordered = false, const Options &options = {}) {
        size_t columns = names.size();
        detail::require(columns && cells.size() % columns == 0, "the cells must fill whole rows, with one for each name");
        call(reducta_builder_add_code_matrix, *this, detail::pointers(names).data(), cells.data(), cells.size() / columns,
             columns, detail::pointers(labels).data(), labels.size(), ordered, options);
        return *this;
    }
    /// Adds the columns of an Arrow C stream, and releases it.
    Builder &add_arrow(ArrowArrayStream *stream, const Options &options = {}) {
        return call(reducta_builder_add_arrow, *this, stream, options), *this;
    }
    Table finish(const Options &options = {}) const { return make<Table>(reducta_builder_finish, *this, options); }

private:
    template <class T, class F, class Cells> Builder &numbers(F function, const std::string &name, const Cells &cells) {
        if constexpr (std::is_same_v<Cells, std::vector<T>> || std::is_same_v<Cells, Span<T>>) {
            return call(function, *this, name, cells.data(), cells.size()), *this;
        } else {
            return numbers<T>(function, name, std::vector<T>(std::begin(cells), std::end(cells)));
        }
    }
};

} // namespace reducta

#endif
