/*
 * Reducta: reducts, cores, decision rules and decision trees of decision tables. MIT OR Apache-2.0.
 *
 * Make a table (reducta_table_read, or a reducta_builder), set any options, call reducta_find_core,
 * reducta_find_reducts, reducta_find_rules or reducta_build_tree, and read the result through its accessors.
 *
 * Statuses    A call that can fail returns a reducta_status. Its last argument may be NULL; otherwise it receives a new
 *             error if the call fails, and is left alone if not. After a failure every output is NULL or zero.
 *             NULL arguments, indices out of range and invalid UTF-8 are errors. The library never aborts, exits,
 *             or unwinds into its host.
 * Limits      REDUCTA_PARTIAL means that a limit which you set (time, count, memory, cancellation) was reached. The
 *             output holds the best result so far, and must be freed. A caller who sets no limit never sees it.
 * Ownership   Whatever a call writes to a pointer to a non-const pointer is yours, to free with the _free function
 *             of its type; freeing NULL does nothing. A const pointer that an accessor returns belongs to the
 *             handle, and lives as long as it does. The library keeps no pointer that you pass, except a callback's
 *             context. An accessor that returns no status gives 0 or NULL for a NULL handle.
 * Threads     Tables and results are immutable, and may be shared between threads. A result stays valid after its
 *             table is freed. A call starts threads only for a large job, and joins them before it returns, so the
 *             library works in a forked child. Callbacks run on the calling thread.
 * Text        All text is UTF-8 and ends with a NUL. The texts of an array that the library gives lie end to end, so
 *             one copy takes them all. Indices count from 0; rows and lines in messages, from 1.
 */

#ifndef REDUCTA_H
#define REDUCTA_H

/* Generated from src/ffi by `make generated`. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * The code of a missing cell in a column of labels.
 */
#define REDUCTA_NO_LABEL 4294967295

/**
 * How a call ended. Only `REDUCTA_OK` and `REDUCTA_PARTIAL` come with a result; every other status with an error.
 */
typedef enum {
  /**
   * The result is complete.
   */
  REDUCTA_OK = 0,
  /**
   * A limit that the caller set was reached. The result is the best so far, and its info says why it stopped.
   */
  REDUCTA_PARTIAL = 1,
  /**
   * An argument is NULL, out of range or not UTF-8.
   */
  REDUCTA_ERROR_ARGUMENT = 2,
  /**
   * An option is unknown, has a bad value, or does not go with the call or with another option.
   */
  REDUCTA_ERROR_OPTION = 3,
  /**
   * The data is malformed or ambiguous, or is not a decision table.
   */
  REDUCTA_ERROR_DATA = 4,
  /**
   * The system could not read or write a file.
   */
  REDUCTA_ERROR_IO = 5,
  /**
   * The input is larger than a documented limit.
   */
  REDUCTA_ERROR_TOO_LARGE = 6,
  /**
   * The job does not fit in the memory budget.
   */
  REDUCTA_ERROR_MEMORY = 7,
  /**
   * The call was cancelled, or ran out of time, before there was anything to return.
   */
  REDUCTA_ERROR_STOPPED = 8,
  /**
   * A fault in Reducta. The handles that the call was given are still good.
   */
  REDUCTA_ERROR_INTERNAL = 9,
} reducta_status;

/**
 * What the cells of a `reducta_column` are, and so which of its arrays are there.
 */
typedef enum {
  /**
   * Whole numbers, in `integers`. A missing one is `INT64_MIN`.
   */
  REDUCTA_COLUMN_INTEGERS = 0,
  /**
   * Numbers, in `reals`. A missing one is NaN.
   */
  REDUCTA_COLUMN_REALS = 1,
  /**
   * Truth values, in `flags`.
   */
  REDUCTA_COLUMN_FLAGS = 2,
  /**
   * Counts of any size: exact decimal text in `labels[row]`, and the nearest double in `reals[row]`.
   */
  REDUCTA_COLUMN_COUNTS = 3,
  /**
   * Text: `labels[codes[row]]`, unless the code is `REDUCTA_NO_LABEL`.
   */
  REDUCTA_COLUMN_LABELS = 4,
  /**
   * A list of texts in each row: the `labels` of `codes` from `ends[row - 1]`, or 0, up to `ends[row]`.
   */
  REDUCTA_COLUMN_LISTS = 5,
  /**
   * A frame in each row, in `frames`. These belong to the outer frame: do not free them.
   */
  REDUCTA_COLUMN_FRAMES = 6,
} reducta_column_type;

/**
 * The stream of Arrow's C stream interface, which Arrow's own header defines.
 */
typedef struct ArrowArrayStream ArrowArrayStream;

/**
 * Collects the columns of a table, one at a time. Each call copies what it is given, takes labels exactly as they
 * are, and on failure leaves the builder as it was. One thread at a time may use it.
 */
typedef struct reducta_builder reducta_builder;

/**
 * Stops the calls whose options hold it. Any thread may use it at any time.
 */
typedef struct reducta_cancel reducta_cancel;

/**
 * Why a call failed. Immutable; free it with `reducta_error_free`.
 */
typedef struct reducta_error reducta_error;

/**
 * All optimal trees of a table, or all irreducible ones, numbered from 0. Immutable; free it with
 * `reducta_family_free`.
 */
typedef struct reducta_family reducta_family;

/**
 * Named, typed columns of one length: the form of every tabular result. A *record* is a frame of one row, whose
 * columns are its fields; a field may be a frame itself. Immutable; free it with `reducta_frame_free`.
 */
typedef struct reducta_frame reducta_frame;

/**
 * The Pareto front of two costs, with a tree for each point. Immutable; free it with `reducta_front_free`.
 */
typedef struct reducta_front reducta_front;

/**
 * A classifier, with the names, labels and cuts that it needs to take raw rows. Immutable; free it with
 * `reducta_model_free`.
 */
typedef struct reducta_model reducta_model;

/**
 * Named options for a call; `docs/options.md` and `reducta_options_describe` list them. Every call that takes
 * options also takes NULL, for the defaults. Several calls may read one handle at once, but none while it is changed.
 */
typedef struct reducta_options reducta_options;

/**
 * Reducts of a table, or its minimal clauses: sets of attribute indices, each ascending. A complete list is in order
 * of length, and then of attributes. Immutable; free it with `reducta_reducts_free`.
 */
typedef struct reducta_reducts reducta_reducts;

/**
 * Elementary sets with their probabilities and regions, in layers that are numbered from 0. Only a hierarchy has more
 * than one layer. Immutable; free it with `reducta_regions_free`.
 */
typedef struct reducta_regions reducta_regions;

/**
 * Decision rules, numbered from 0, with the decision for a row that none matches. A set with no rules still prints and
 * predicts. Immutable; free it with `reducta_rules_free`.
 */
typedef struct reducta_rules reducta_rules;

/**
 * A decision table, or rows to classify. It is immutable, so any number of threads may use it at once, and every
 * result stays valid after it is freed. Free it with `reducta_table_free`.
 */
typedef struct reducta_table reducta_table;

/**
 * A decision tree. Its nodes are numbered from the root, 0, and each comes before its children; branches may share a
 * node. Immutable; free it with `reducta_tree_free`.
 */
typedef struct reducta_tree reducta_tree;

/**
 * How far a call has come. It is valid during the callback alone.
 */
typedef struct {
  /**
   * What the call is doing, in a word or two.
   */
  const char *phase;
  /**
   * The time since the call began.
   */
  double seconds;
  /**
   * The share of the phase that is done, or NaN.
   */
  double fraction;
  /**
   * The number of results found so far.
   */
  uint64_t found;
  /**
   * What the optimum is proven to be at least, or NaN.
   */
  double lower_bound;
  /**
   * The cost of the best result so far, or NaN.
   */
  double upper_bound;
} reducta_progress;

/**
 * Sees a call's progress about twenty times a second, on the calling thread. It returns 0 to go on, and anything
 * else to cancel the call. It must not throw or `longjmp`.
 */
typedef int (*reducta_progress_callback)(const reducta_progress *progress, void *context);

/**
 * Gets a 0 or a 1 for each input of a circuit, on the calling thread; the array is valid during the callback alone. It
 * sets `output` and returns 0, or returns anything else to stop. It must not throw or `longjmp`.
 */
typedef int (*reducta_circuit_callback)(const uint8_t *inputs, size_t length, bool *output, void *context);

/**
 * A view of one column. Its arrays live as long as the frame; those that its type does not use are NULL.
 */
typedef struct {
  /**
   * The column's name.
   */
  const char *name;
  /**
   * What its cells are.
   */
  reducta_column_type kind;
  /**
   * The number of rows.
   */
  size_t rows;
  /**
   * A whole number for each row.
   */
  const int64_t *integers;
  /**
   * A number for each row.
   */
  const double *reals;
  /**
   * A truth value for each row.
   */
  const bool *flags;
  /**
   * Indices into `labels`.
   */
  const uint32_t *codes;
  /**
   * For each row, where its part of `codes` ends.
   */
  const size_t *ends;
  /**
   * The texts.
   */
  const char *const *labels;
  /**
   * The number of `labels`.
   */
  size_t label_count;
  /**
   * A frame for each row.
   */
  const reducta_frame *const *frames;
} reducta_column;

/**
 * Gets one reduct, on the calling thread; the array is valid during the callback alone. It returns 0 to go on, and
 * anything else to stop the search. It must not throw or `longjmp`.
 */
typedef int (*reducta_reduct_callback)(const uint32_t *attributes, size_t length, void *context);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The version of the library, such as "0.1.0". The text is never freed.
 */
const char *reducta_version(void);

/**
 * What is wrong, where, and what to do about it. It lives as long as `error`, and is "" if that is NULL.
 */
const char *reducta_error_message(const reducta_error *error);

/**
 * The status that the failed call returned; `REDUCTA_OK` if `error` is NULL.
 */
reducta_status reducta_error_status(const reducta_error *error);

/**
 * Frees an error.
 */
void reducta_error_free(reducta_error *error);

/**
 * Frees text that a call wrote to a `char **`. The text must not have been shortened.
 */
void reducta_text_free(char *text);

/**
 * New options, with none set. Free them with `reducta_options_free`.
 */
reducta_options *reducta_options_new(void);

/**
 * Sets any option from text, as on the command line. A list is written like a line of CSV.
 */
reducta_status reducta_options_set_text(reducta_options *options,
                                        const char *name,
                                        const char *value,
                                        reducta_error **error);

/**
 * Sets an option to a whole number, or a flag to 0 or 1.
 */
reducta_status reducta_options_set_integer(reducta_options *options,
                                           const char *name,
                                           int64_t value,
                                           reducta_error **error);

/**
 * Sets an option to a number. A threshold stands for the simplest fraction that rounds to it.
 */
reducta_status reducta_options_set_real(reducta_options *options,
                                        const char *name,
                                        double value,
                                        reducta_error **error);

/**
 * Sets a list from its items, each taken as it is. An option that is no list takes exactly one.
 */
reducta_status reducta_options_set_list(reducta_options *options,
                                        const char *name,
                                        const char *const *items,
                                        size_t count,
                                        reducta_error **error);

/**
 * Makes the calls that get these options obey a token, which may then be freed at any time. NULL takes it away.
 */
reducta_status reducta_options_set_cancel(reducta_options *options,
                                          const reducta_cancel *cancel,
                                          reducta_error **error);

/**
 * Makes the calls that get these options report their progress to `callback`, with `context`. NULL takes it away.
 */
reducta_status reducta_options_set_progress(reducta_options *options,
                                            reducta_progress_callback callback,
                                            void *context,
                                            reducta_error **error);

/**
 * Moves the options of a call, such as "table", or of several, such as "read,table", into a new handle. A wrapper that
 * takes one list of options uses it to make the table with some of them, and the result with the rest. Threads,
 * cancellation and progress go to both handles; the time and memory limits stay.
 */
reducta_status reducta_options_extract(reducta_options *options,
                                       const char *call,
                                       reducta_options **out,
                                       reducta_error **error);

/**
 * Every option, as a table of `name`, `values`, `default`, `calls` and `help`.
 */
reducta_status reducta_options_describe(reducta_frame **out, reducta_error **error);

/**
 * Frees options.
 */
void reducta_options_free(reducta_options *options);

/**
 * A new token. Free it with `reducta_cancel_free`.
 */
reducta_cancel *reducta_cancel_new(void);

/**
 * Stops, within 100 ms, every call that holds the token, now or later. It is safe in a signal handler.
 */
void reducta_cancel_request(const reducta_cancel *cancel);

/**
 * Frees a token.
 */
void reducta_cancel_free(reducta_cancel *cancel);

/**
 * A new builder, with no columns. Free it with `reducta_builder_free`.
 */
reducta_builder *reducta_builder_new(void);

/**
 * Adds a column of symbols. A NULL cell is missing.
 */
reducta_status reducta_builder_add_strings(reducta_builder *builder,
                                           const char *name,
                                           const char *const *cells,
                                           size_t rows,
                                           reducta_error **error);

/**
 * Adds a column of codes, as in a factor: the cell `first_code + i` means `labels[i]`. A negative cell, or one whose
 * label is NULL, is missing. With `ordered`, thresholds follow the order of `labels`.
 */
reducta_status reducta_builder_add_codes(reducta_builder *builder,
                                         const char *name,
                                         const int32_t *cells,
                                         size_t rows,
                                         const char *const *labels,
                                         size_t label_count,
                                         uint32_t first_code,
                                         bool ordered,
                                         reducta_error **error);

/**
 * Adds every column of a matrix of codes, given column after column: the cell `i` means `labels[i]`, and the rest is
 * as in `reducta_builder_add_codes`. `names` has a name for each column, or is NULL for "a1", "a2", ... It takes the
 * options of the call "table", for their limits.
 */
reducta_status reducta_builder_add_code_matrix(reducta_builder *builder,
                                               const char *const *names,
                                               const int32_t *cells,
                                               size_t rows,
                                               size_t columns,
                                               const char *const *labels,
                                               size_t label_count,
                                               bool ordered,
                                               const reducta_options *options,
                                               reducta_error **error);

/**
 * Adds a column of whole numbers. `INT32_MIN` is missing.
 */
reducta_status reducta_builder_add_int32(reducta_builder *builder,
                                         const char *name,
                                         const int32_t *cells,
                                         size_t rows,
                                         reducta_error **error);

/**
 * Adds a column of whole numbers, each exact. `INT64_MIN` is missing.
 */
reducta_status reducta_builder_add_int64(reducta_builder *builder,
                                         const char *name,
                                         const int64_t *cells,
                                         size_t rows,
                                         reducta_error **error);

/**
 * Adds a column of numbers. NaN is missing.
 */
reducta_status reducta_builder_add_doubles(reducta_builder *builder,
                                           const char *name,
                                           const double *cells,
                                           size_t rows,
                                           reducta_error **error);

/**
 * Adds a decision column with a set of decisions in each row, any of which is right. The set of row `r` is `labels`
 * from `ends[r - 1]`, or 0, up to `ends[r]`. An empty set is missing.
 */
reducta_status reducta_builder_add_sets(reducta_builder *builder,
                                        const char *name,
                                        const size_t *ends,
                                        size_t rows,
                                        const char *const *labels,
                                        size_t label_count,
                                        reducta_error **error);

/**
 * Adds every column of a matrix, given column after column, or with `by_rows` row after row. The `kind` of its cells is
 * "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "float32", "float64", or "bool", whose bytes are the
 * symbols `false` and `true`. Every whole number stands for itself, and NaN is missing. `names` has a name for each
 * column, or is NULL for "a1", "a2", ... It takes the options of the call "table", for their limits and threads.
 */
reducta_status reducta_builder_add_matrix(reducta_builder *builder,
                                          const char *const *names,
                                          const char *kind,
                                          const void *cells,
                                          size_t rows,
                                          size_t columns,
                                          bool by_rows,
                                          const reducta_options *options,
                                          reducta_error **error);

/**
 * Makes a table of the columns so far, under the options of the call "table". The builder stays as it is.
 */
reducta_status reducta_builder_finish(const reducta_builder *builder,
                                      const reducta_options *options,
                                      reducta_table **out,
                                      reducta_error **error);

/**
 * Frees a builder.
 */
void reducta_builder_free(reducta_builder *builder);

/**
 * Makes a table of a matrix of numbers, given row after row, under the options of the call "table". NaN is missing.
 * `names` has a name for each column, or is NULL for "a1", "a2", ...
 */
reducta_status reducta_table_from_matrix(const double *cells,
                                         size_t rows,
                                         size_t columns,
                                         const char *const *names,
                                         const reducta_options *options,
                                         reducta_table **out,
                                         reducta_error **error);

/**
 * Makes the table whose clauses are the rows of a binary discernibility matrix, given row after row with each cell 0
 * or 1. Its reducts are the matrix's minimal hitting sets; rows of zeros are left out. `names` has a name for each
 * column, or is NULL for "a1", "a2", ...
 */
reducta_status reducta_table_from_discernibility_matrix(const uint8_t *cells,
                                                        size_t rows,
                                                        size_t columns,
                                                        const char *const *names,
                                                        reducta_table **out,
                                                        reducta_error **error);

/**
 * Adds every column of a stream of record batches, and releases the stream, also on failure. Strings, string views,
 * booleans and dictionaries are symbols, and thresholds follow an ordered dictionary. Integers and floats are numbers,
 * and lists are sets of decisions. Nulls and NaN are missing. It takes the options of the call "table": any other type
 * is an error, unless `ignore` names its column.
 */
reducta_status reducta_builder_add_arrow(reducta_builder *builder,
                                         ArrowArrayStream *stream,
                                         const reducta_options *options,
                                         reducta_error **error);

/**
 * The number of rows.
 */
size_t reducta_table_rows(const reducta_table *table);

/**
 * The number of condition attributes. The decision and ignored columns are not among them.
 */
size_t reducta_table_attributes(const reducta_table *table);

/**
 * The name of each condition attribute. An attribute's index, in every call, is its position here.
 */
const char *const *reducta_table_names(const reducta_table *table);

/**
 * Frees a table.
 */
void reducta_table_free(reducta_table *table);

/**
 * Reads a table from a CSV, TSV, xlsx, ARFF or RSES file; the path "-" is standard input. It takes the options of
 * "read" and "table". With `unlabelled`, the file holds rows to classify: the table keeps its bytes, and each
 * classifier reads them by its own attributes, so that a label such as `01` stays one.
 */
reducta_status reducta_table_read(const char *path,
                                  const reducta_options *options,
                                  reducta_table **out,
                                  reducta_error **error);

/**
 * Writes a table's attributes and then its decision as CSV, TSV or ARFF; the path "-" is standard output. An existing
 * file is replaced only once the new one is whole. It takes the options of "write", of which `attributes` chooses some,
 * such as a reduct.
 */
reducta_status reducta_table_write(const reducta_table *table,
                                   const char *path,
                                   const reducta_options *options,
                                   reducta_error **error);

/**
 * Makes the table of a problem such as "sorting:5", "circuit:adder.bench" or "salesman:4", with the options of
 * "problem" and "table". Where a problem names a file, text with a line break may stand in its place. A table that
 * would not fit in memory is refused at once.
 */
reducta_status reducta_problem_table(const char *problem,
                                     const reducta_options *options,
                                     reducta_table **out,
                                     reducta_error **error);

/**
 * Makes a record of what is known about a problem, such as the class of a circuit's basis or of a language, or the
 * depth of a program. It takes the options of "problem" and "facts".
 */
reducta_status reducta_problem_facts(const char *problem,
                                     const reducta_options *options,
                                     reducta_frame **out,
                                     reducta_error **error);

/**
 * Tells the AND gates of an iteration-free device from its OR gates, by asking `callback` once for each. `circuit` is a
 * .bench file, or its text, with the same wiring. The result is a table of `gate`, `function`, `pattern` and `output`.
 */
reducta_status reducta_recognise_gates(const char *circuit,
                                       const reducta_options *options,
                                       reducta_circuit_callback callback,
                                       void *context,
                                       reducta_frame **out,
                                       reducta_error **error);

/**
 * Studies a table's attributes as a finite information system. The record has the independence dimension `I`, the
 * sizes `ir` and `un`, a set for each, and a table of the `shannon` functions. In a partial one they are lower bounds.
 */
reducta_status reducta_find_system(const reducta_table *table,
                                   const reducta_options *options,
                                   reducta_frame **out,
                                   reducta_error **error);

/**
 * The number of rows.
 */
size_t reducta_frame_rows(const reducta_frame *frame);

/**
 * The number of columns.
 */
size_t reducta_frame_columns(const reducta_frame *frame);

/**
 * Whether the frame is a record, and not a table that happens to have one row.
 */
bool reducta_frame_is_record(const reducta_frame *frame);

/**
 * Fills `out` with a view of the column at `index`.
 */
reducta_status reducta_frame_column(const reducta_frame *frame,
                                    size_t index,
                                    reducta_column *out,
                                    reducta_error **error);

/**
 * Fills `out` with a view of the column called `name`. Later versions may add columns, so prefer names to indices.
 */
reducta_status reducta_frame_find(const reducta_frame *frame,
                                  const char *name,
                                  reducta_column *out,
                                  reducta_error **error);

/**
 * For the column of lists at `index`, gives for each row the row itself, or an earlier one that holds the same
 * and is given for itself. A binding then makes one object for the cells that repeat. Not every repeat is found. The
 * array lives as long as the frame.
 */
reducta_status reducta_frame_repeats(const reducta_frame *frame,
                                     size_t index,
                                     const size_t **out,
                                     reducta_error **error);

/**
 * The frame as "text", "json" or "csv". Free the text with `reducta_text_free`.
 */
reducta_status reducta_frame_render(const reducta_frame *frame, const char *format, char **out, reducta_error **error);

/**
 * Frees a frame.
 */
void reducta_frame_free(reducta_frame *frame);

/**
 * The cuts that were made in a table's numbers, as a table of `attribute` and `cut`. An attribute that was left in one
 * piece has one row, whose cut is NaN.
 */
reducta_status reducta_table_cuts(const reducta_table *table, reducta_frame **out, reducta_error **error);

/**
 * The value of the option `cuts` that gives another table the intervals of this one. Free it with
 * `reducta_text_free`.
 */
reducta_status reducta_table_cuts_option(const reducta_table *table, char **out, reducta_error **error);

/**
 * Describes a table, in a record of `rows`, `attributes`, `distinct_rows`, `duplicates`, `conflicts`,
 * `conflicting_rows`, `consistent`, `gamma`, the attributes that look like `identifiers`, and tables of its
 * `columns`, `classes` and `cuts`.
 */
reducta_status reducta_describe(const reducta_table *table,
                                const reducta_options *options,
                                reducta_frame **out,
                                reducta_error **error);

/**
 * Finds the attributes that every reduct has, under the options of the call "core". The result is a record whose
 * field `core` lists their names; if it is partial, they are those that were proven in time.
 */
reducta_status reducta_find_core(const reducta_table *table,
                                 const reducta_options *options,
                                 reducta_frame **out,
                                 reducta_error **error);

/**
 * Judges a set of attributes, given by name, under the options of the call "check". The result is a record of whether
 * it is a `test` and a `reduct`, and of the `superfluous` attributes, which could each be left out of a test.
 */
reducta_status reducta_check_attributes(const reducta_table *table,
                                        const char *const *names,
                                        size_t count,
                                        const reducta_options *options,
                                        reducta_frame **out,
                                        reducta_error **error);

/**
 * Finds reducts, under the options of the call "reducts": by default one greedy reduct. If a limit stops a search for
 * the shortest, the result holds the shortest that is known, and its info the proven `lower_bound`.
 */
reducta_status reducta_find_reducts(const reducta_table *table,
                                    const reducta_options *options,
                                    reducta_reducts **out,
                                    reducta_error **error);

/**
 * Like `reducta_find_reducts`, but hands each reduct to `callback`, in any order, and keeps only their counts.
 */
reducta_status reducta_stream_reducts(const reducta_table *table,
                                      const reducta_options *options,
                                      reducta_reduct_callback callback,
                                      void *context,
                                      reducta_reducts **out,
                                      reducta_error **error);

/**
 * Finds the minimal clauses, which are the rows of the simplified discernibility matrix, under the options of the call
 * "clauses". They are read like reducts; as "csv" they are the binary matrix.
 */
reducta_status reducta_find_clauses(const reducta_table *table,
                                    const reducta_options *options,
                                    reducta_reducts **out,
                                    reducta_error **error);

/**
 * The number of reducts that were found, listed or not; `SIZE_MAX` if it is more, and then the info has it as text.
 */
size_t reducta_reducts_count(const reducta_reducts *reducts);

/**
 * The number of reducts that can be read: all, or none if they were only counted or streamed.
 */
size_t reducta_reducts_listed(const reducta_reducts *reducts);

/**
 * The number of attributes of the table.
 */
size_t reducta_reducts_attributes(const reducta_reducts *reducts);

/**
 * The name of each attribute of the table.
 */
const char *const *reducta_reducts_names(const reducta_reducts *reducts);

/**
 * Points `attributes` at the `length` attribute indices of the reduct at `index`.
 */
reducta_status reducta_reducts_get(const reducta_reducts *reducts,
                                   size_t index,
                                   const uint32_t **attributes,
                                   size_t *length,
                                   reducta_error **error);

/**
 * Points `attributes` at all listed reducts of one length, as a matrix of `count` rows and `length` columns, row after
 * row. Taking each length in turn from 0 gives the whole list in order.
 */
reducta_status reducta_reducts_of_length(const reducta_reducts *reducts,
                                         size_t length,
                                         const uint32_t **attributes,
                                         size_t *count,
                                         reducta_error **error);

/**
 * A record of the `count`, the `lengths` (a table of `length` and `count`), the `frequency` (a table of `attribute`
 * and `count`), the `lower_bound` and `upper_bound` on the length of a shortest reduct, whether the result is
 * `complete` or what made it `stop`, and the method, notion, limits and cuts that it was made with.
 */
reducta_status reducta_reducts_info(const reducta_reducts *reducts, reducta_frame **out, reducta_error **error);

/**
 * The reducts as "text", "json" or "csv". Free the text with `reducta_text_free`.
 */
reducta_status reducta_reducts_render(const reducta_reducts *reducts,
                                      const char *format,
                                      char **out,
                                      reducta_error **error);

/**
 * Frees reducts.
 */
void reducta_reducts_free(reducta_reducts *reducts);

/**
 * Finds rules, with the options of `rules`. With none it is the covering system. In a partial result some rows have
 * no rule, or one that is not yet the best.
 */
reducta_status reducta_find_rules(const reducta_table *table,
                                  const reducta_options *options,
                                  reducta_rules **out,
                                  reducta_error **error);

/**
 * A rule for each path of a tree that some row of `table` takes, with its figures counted on that table, which is
 * usually the tree's own. It takes the options of `filter`.
 */
reducta_status reducta_tree_rules(const reducta_tree *tree,
                                  const reducta_table *table,
                                  const reducta_options *options,
                                  reducta_rules **out,
                                  reducta_error **error);

/**
 * The number of rules.
 */
size_t reducta_rules_count(const reducta_rules *rules);

/**
 * A record of `count`, `method` and the other settings, the `fallback` decision, `complete`, `stop` and `cuts`.
 * Optimal rules add `optima`, a table of `row` (counted from 1), `length`, `support` and, if asked for, `count`.
 */
reducta_status reducta_rules_info(const reducta_rules *rules, reducta_frame **out, reducta_error **error);

/**
 * A table with a row for each rule: `conditions` (as one text), `decision`, `length`, `matched`, `support`,
 * `confidence`, `coverage`, `lift` and `certain`.
 */
reducta_status reducta_rules_frame(const reducta_rules *rules, reducta_frame **out, reducta_error **error);

/**
 * A table of the conditions, by ascending `rule`: `rule`, `attribute`, `op` (`=`, `!=`, `<=` or `>`), `value` (as
 * text; missing for a missing cell) and `threshold` (the value, where it is a threshold on numbers). An interval between
 * two cuts takes two rows.
 */
reducta_status reducta_rules_conditions(const reducta_rules *rules,
                                        reducta_frame **out,
                                        reducta_error **error);

/**
 * A table of each `attribute` that classifying reads. New rows need no other column.
 */
reducta_status reducta_rules_used_attributes(const reducta_rules *rules, reducta_frame **out, reducta_error **error);

/**
 * A new set of the rules that pass the options of `filter`, sorted as they say.
 */
reducta_status reducta_rules_filter(const reducta_rules *rules,
                                    const reducta_options *options,
                                    reducta_rules **out,
                                    reducta_error **error);

/**
 * A new set of the rules at these `count` positions, in that order.
 */
reducta_status reducta_rules_select(const reducta_rules *rules,
                                    const size_t *positions,
                                    size_t count,
                                    reducta_rules **out,
                                    reducta_error **error);

/**
 * Classifies the rows of a table by the votes of the rules, as a table of `prediction` and `fallback`. Columns match
 * by name and values by label. A fallback is the answer for a row that no rule matches.
 */
reducta_status reducta_rules_predict(const reducta_rules *rules,
                                     const reducta_table *table,
                                     const reducta_options *options,
                                     reducta_frame **out,
                                     reducta_error **error);

/**
 * The rules as IF-THEN `text`, as `json` or as `csv`. Free the result with `reducta_text_free`.
 */
reducta_status reducta_rules_render(const reducta_rules *rules, const char *format, char **out, reducta_error **error);

/**
 * The rules as text that `reducta_rules_load` reads back. Free it with `reducta_text_free`.
 */
reducta_status reducta_rules_save(const reducta_rules *rules, char **out, reducta_error **error);

/**
 * Reads the `length` bytes of saved rules. Damaged bytes are an error.
 */
reducta_status reducta_rules_load(const char *bytes, size_t length, reducta_rules **out, reducta_error **error);

/**
 * Frees rules.
 */
void reducta_rules_free(reducta_rules *rules);

/**
 * Finds the reducts and cores that stay when the rows are sampled, under the options of the call "dynamic". The result
 * is a record of the `core` and `generalized_core`, as names; of the `reducts`, the `generalized_reducts` and the
 * `stabilities` of all reducts, each a table of `attributes`, `stability` and `static`, unless `cores-only` is set; of
 * the stability of the `attributes`; and of the `verdict` on the family, with its measures and `subtables`. A partial
 * result is exactly that of the `samples` subtables that were finished. As text, the record is abridged.
 */
reducta_status reducta_find_dynamic(const reducta_table *table,
                                    const reducta_options *options,
                                    reducta_frame **out,
                                    reducta_error **error);

/**
 * Finds the rules of all dynamic reducts, under the options of the call "dynamic-rules". It is an error if no reduct
 * is stable enough.
 */
reducta_status reducta_find_dynamic_rules(const reducta_table *table,
                                          const reducta_options *options,
                                          reducta_rules **out,
                                          reducta_error **error);

/**
 * Does one part of `reducta_find_reducts`, for the method `all` or `all-shortest`. The option `shard`, like "3/8",
 * says which. The same table and options give the same text on any machine; free it with `reducta_text_free`. A shard
 * is never partial: reaching a limit is an error.
 */
reducta_status reducta_shard_reducts(const reducta_table *table,
                                     const reducta_options *options,
                                     char **out,
                                     reducta_error **error);

/**
 * Puts together the `count` texts of `reducta_shard_reducts`, in any order. It is an error if a shard is missing,
 * repeated or damaged, or comes from another table or other options. It takes only the options of every call.
 */
reducta_status reducta_merge_reducts(const char *const *shards,
                                     size_t count,
                                     const reducta_options *options,
                                     reducta_reducts **out,
                                     reducta_error **error);

/**
 * Does one part of `reducta_find_dynamic`, as `reducta_shard_reducts` does of reducts.
 */
reducta_status reducta_shard_dynamic(const reducta_table *table,
                                     const reducta_options *options,
                                     char **out,
                                     reducta_error **error);

/**
 * Puts together the `count` texts of `reducta_shard_dynamic`, as `reducta_merge_reducts` does those of reducts.
 */
reducta_status reducta_merge_dynamic(const char *const *shards,
                                     size_t count,
                                     const reducta_options *options,
                                     reducta_frame **out,
                                     reducta_error **error);

/**
 * Finds the elementary sets of some attributes, their regions, and how far they determine the decision or its
 * `target`, under the options of the call "regions".
 */
reducta_status reducta_find_regions(const reducta_table *table,
                                    const reducta_options *options,
                                    reducta_regions **out,
                                    reducta_error **error);

/**
 * Builds a hierarchy, in which each layer divides the boundary of the one above, under the options of the call
 * "hierarchy". It needs a `target`. A partial result has the layers that were finished.
 */
reducta_status reducta_build_hierarchy(const reducta_table *table,
                                       const reducta_options *options,
                                       reducta_regions **out,
                                       reducta_error **error);

/**
 * A record of `gamma`, `accuracy`, `definable`, `gamma_lu`, `expected_gain` and `lambda`; the probability of the
 * `positive`, `negative` and `boundary` region; a table of the `classes`; the `significance` of each attribute, if it
 * was asked for; a hierarchy's `layers` and the reason for its `bottom`; and the settings.
 */
reducta_status reducta_regions_info(const reducta_regions *regions, reducta_frame **out, reducta_error **error);

/**
 * The probabilistic decision table of a layer. Each elementary set has its value in each attribute, and its `rows`,
 * `probability` and `region`; with a target also its `target_probability` and `gain`.
 */
reducta_status reducta_regions_sets(const reducta_regions *regions,
                                    size_t layer,
                                    reducta_frame **out,
                                    reducta_error **error);

/**
 * The classification table of a layer. Each atom has its value in each attribute, and its `decision`, `set` and
 * `probability`.
 */
reducta_status reducta_regions_atoms(const reducta_regions *regions,
                                     size_t layer,
                                     reducta_frame **out,
                                     reducta_error **error);

/**
 * For each row of the table: its `region`, and the `layer`, `set` and `target_probability` that it ends with. The
 * lower approximation is the rows that are positive, and the upper those that are not negative.
 */
reducta_status reducta_regions_members(const reducta_regions *regions, reducta_frame **out, reducta_error **error);

/**
 * Classifies the rows of `table`, whose columns match by name. Each gets a `prediction` of "positive", "negative" or
 * "undecided", and the `layer`, `set` and `target_probability` of the last set that it met, if any.
 */
reducta_status reducta_regions_predict(const reducta_regions *regions,
                                       const reducta_table *table,
                                       const reducta_options *options,
                                       reducta_frame **out,
                                       reducta_error **error);

/**
 * Frees regions.
 */
void reducta_regions_free(reducta_regions *regions);

/**
 * Builds a tree, with the options of `tree`. With none it is the greedy tree. A partial optimal tree is the best one
 * found; a partial greedy one has unfinished leaves.
 */
reducta_status reducta_build_tree(const reducta_table *table,
                                  const reducta_options *options,
                                  reducta_tree **out,
                                  reducta_error **error);

/**
 * The number of stored nodes. It is 0 under `value-only`.
 */
size_t reducta_tree_size(const reducta_tree *tree);

/**
 * The tree's cost, in the measure that the option `cost` named, as decimal text: it may pass 64 bits.
 */
const char *reducta_tree_cost(const reducta_tree *tree);

/**
 * A record of `cost`, its `measure`, the settings, and `complete` and `stop`. An optimal tree also has `lower_bound`,
 * and one with nodes has `depth`, `realizable_nodes`, `leaves` and `working_nodes`.
 */
reducta_status reducta_tree_info(const reducta_tree *tree, reducta_frame **out, reducta_error **error);

/**
 * A table of the nodes: `node`, `query` (`leaf`, `attribute` or `hypothesis`), `attribute`, `decision`, `rows` and
 * `errors`. The decision of a working node answers for a row that finds no branch there.
 */
reducta_status reducta_tree_nodes(const reducta_tree *tree, reducta_frame **out, reducta_error **error);

/**
 * A table of the branches, by ascending `from`: `from`, `to`, `attribute`, `op` (`=`, `!=`, `<=`, `>` or
 * `confirmed`), `value` (a label), `threshold` (a number), `above` (the lower end of an interval) and
 * `takes_missing`. With neither a value nor a threshold, the cell is compared with a missing one.
 */
reducta_status reducta_tree_branches(const reducta_tree *tree, reducta_frame **out, reducta_error **error);

/**
 * A table of `node`, `decision` and `count`: how many rows of each decision reach each node.
 */
reducta_status reducta_tree_counts(const reducta_tree *tree, reducta_frame **out, reducta_error **error);

/**
 * A table of each `attribute` that classifying reads. New rows need no other column.
 */
reducta_status reducta_tree_used_attributes(const reducta_tree *tree, reducta_frame **out, reducta_error **error);

/**
 * Classifies the rows of a table, as a table of `prediction` and `fallback`. Columns match by name and values by
 * label. A fallback is the answer for a row that found no branch.
 */
reducta_status reducta_tree_predict(const reducta_tree *tree,
                                    const reducta_table *table,
                                    const reducta_options *options,
                                    reducta_frame **out,
                                    reducta_error **error);

/**
 * What a node asks, as a record of `node`, `query`, `attribute`, `decision`, `hypothesis` (a table of `attribute` and
 * `value`) and `branches`. To walk a tree, start at node 0 and go on with `reducta_tree_answer`,
 * `reducta_tree_confirm` or `reducta_tree_counterexample` until `query` is `leaf`.
 */
reducta_status reducta_tree_query(const reducta_tree *tree, size_t node, reducta_frame **out, reducta_error **error);

/**
 * The node that follows when the attribute that `node` asks has this value: a label, a number as text, or NULL for a
 * missing cell. A value that has no branch is an error.
 */
reducta_status reducta_tree_answer(const reducta_tree *tree,
                                   size_t node,
                                   const char *value,
                                   size_t *next,
                                   reducta_error **error);

/**
 * The node that follows when the hypothesis of `node` is true.
 */
reducta_status reducta_tree_confirm(const reducta_tree *tree, size_t node, size_t *next, reducta_error **error);

/**
 * The node that follows when the hypothesis of `node` is false, because the named attribute has this other value.
 */
reducta_status reducta_tree_counterexample(const reducta_tree *tree,
                                           size_t node,
                                           const char *attribute,
                                           const char *value,
                                           size_t *next,
                                           reducta_error **error);

/**
 * The tree's picture as shapes, for a program that draws it itself. It is a record of `width`, `height`, `font_size`
 * and `shapes`, a table of `shape`, `x0`, `y0`, `x1`, `y1`, `colour` (like `#0072b2`) and `text`. A shape is a `line`,
 * a filled `box`, or a `text` or `bold` text that has the room from `x0` to `x1` and its middle at `y0`. `y` grows
 * downwards.
 */
reducta_status reducta_tree_layout(const reducta_tree *tree, reducta_frame **out, reducta_error **error);

/**
 * The tree as `text` or `json`, its nodes as `csv`, or its picture as `svg` or `dot`. Free the result with
 * `reducta_text_free`.
 */
reducta_status reducta_tree_render(const reducta_tree *tree, const char *format, char **out, reducta_error **error);

/**
 * The tree as text that `reducta_tree_load` reads back. Free it with `reducta_text_free`.
 */
reducta_status reducta_tree_save(const reducta_tree *tree, char **out, reducta_error **error);

/**
 * Reads the `length` bytes of a saved tree. Damaged bytes are an error.
 */
reducta_status reducta_tree_load(const char *bytes, size_t length, reducta_tree **out, reducta_error **error);

/**
 * Frees a tree.
 */
void reducta_tree_free(reducta_tree *tree);

/**
 * Builds a tree for a problem such as "sorting:9", with the options of "problem" and "tree". An optimal tree for
 * sorting is found without building the table, so its nodes have no class counts.
 */
reducta_status reducta_problem_tree(const char *problem,
                                    const reducta_options *options,
                                    reducta_tree **out,
                                    reducta_error **error);

/**
 * Finds the trees that are optimal by one cost after another, with the options of "count". A count is never partial:
 * reaching a limit is an error.
 */
reducta_status reducta_find_family(const reducta_table *table,
                                   const reducta_options *options,
                                   reducta_family **out,
                                   reducta_error **error);

/**
 * The number of trees, as decimal text: it may have thousands of digits.
 */
const char *reducta_family_count(const reducta_family *family);

/**
 * A record of `count`, of `costs`, a table of each `measure` and its least `cost`, and of the settings.
 */
reducta_status reducta_family_info(const reducta_family *family, reducta_frame **out, reducta_error **error);

/**
 * Makes the tree with this number, which is decimal text. Ask for "0", "1", ... to go through them all.
 */
reducta_status reducta_family_tree(const reducta_family *family,
                                   const char *number,
                                   reducta_tree **out,
                                   reducta_error **error);

/**
 * Frees a family.
 */
void reducta_family_free(reducta_family *family);

/**
 * Finds a front, with the options of "front". Only that of nodes and errors can be partial; for any other, reaching
 * a limit is an error.
 */
reducta_status reducta_find_front(const reducta_table *table,
                                  const reducta_options *options,
                                  reducta_front **out,
                                  reducta_error **error);

/**
 * The number of points.
 */
size_t reducta_front_size(const reducta_front *front);

/**
 * A record of `points`, `complete` and `stop`. `points` is a table with a column named after each cost, by ascending
 * first cost.
 */
reducta_status reducta_front_info(const reducta_front *front, reducta_frame **out, reducta_error **error);

/**
 * A tree with the costs of one point.
 */
reducta_status reducta_front_tree(const reducta_front *front, size_t point, reducta_tree **out, reducta_error **error);

/**
 * Frees a front.
 */
void reducta_front_free(reducta_front *front);

/**
 * Finds the parameters of a table, under the options of the call "bounds". The result is a record of `N`, `n`, `k`,
 * `D`, `P`, `B`, `K`, `S`, `L`, `M`, `h` and `R`, of the greedy results, and of two tables: the `intervals` that were
 * proved, and the `inequalities`. A figure that a limit cut short is missing from the record.
 */
reducta_status reducta_find_bounds(const reducta_table *table,
                                   const reducta_options *options,
                                   reducta_frame **out,
                                   reducta_error **error);

/**
 * Looks for a proof-tree which shows that every decision tree has at least some depth, under the options of the call
 * "proof". The result is a record of the `depth`, whether a proof `exists`, and a table of its `edges`. Rendered as
 * "json", it is what `reducta_verify_proof` reads.
 */
reducta_status reducta_find_proof(const reducta_table *table,
                                  const reducta_options *options,
                                  reducta_frame **out,
                                  reducta_error **error);

/**
 * Checks a proof-tree, given as `length` bytes of JSON, under the options of the call "verify". The result is a record
 * of whether it is `valid`, the `depth` that it claims, and its `fault`.
 */
reducta_status reducta_verify_proof(const reducta_table *table,
                                    const char *json,
                                    size_t length,
                                    const reducta_options *options,
                                    reducta_frame **out,
                                    reducta_error **error);

/**
 * Describes the characteristic function of a table, or of a table and a `row`, under the options of the call
 * "characteristic". The result is a record of two tables of `attributes`: the `lower_units`, which are the minimal
 * sets that it is true of, and the `upper_zeros`, which are the maximal sets that it is false of.
 */
reducta_status reducta_find_characteristic(const reducta_table *table,
                                           const reducta_options *options,
                                           reducta_frame **out,
                                           reducta_error **error);

/**
 * Makes the canonical form of a table, or of a table and a `row`, under the options of the call "characteristic": a
 * row of zeros with the decision 1, and each minimal clause with the decision 2. It is an ordinary table with the same
 * function, so `reducta_check_attributes` on it evaluates that.
 */
reducta_status reducta_canonical_form(const reducta_table *table,
                                      const reducta_options *options,
                                      reducta_table **out,
                                      reducta_error **error);

/**
 * The cells of `reducta_canonical_form`, as a frame of whole numbers.
 */
reducta_status reducta_canonical_frame(const reducta_table *table,
                                       const reducta_options *options,
                                       reducta_frame **out,
                                       reducta_error **error);

/**
 * Solves a set cover, under the options of the call "cover". `subsets` is a table, best made `unlabelled`, with a
 * column of 0 and 1 for each subset and a row for each element. The result is a record of the `cover`, as names, its
 * `size` and `cost`, a `lower_bound` on the cost of any cover, and how many of the `elements` are `covered`.
 */
reducta_status reducta_set_cover(const reducta_table *subsets,
                                 const reducta_options *options,
                                 reducta_frame **out,
                                 reducta_error **error);

/**
 * Fits a model, with the options of `fit`. With none it is a system of weighted rules. Whole numbers count as ordered,
 * unless the table declares them `nominal`. Columns that name their rows are left out. A partial model has what was
 * learned by then, and predicts.
 */
reducta_status reducta_fit(const reducta_table *table,
                           const reducta_options *options,
                           reducta_model **out,
                           reducta_error **error);

/**
 * Fits and tests a model for each fold, with the options of `validate`. It gives a record of `accuracy`,
 * `balanced_accuracy`, `coverage` and the mean `size`, with the tables `folds` and `confusion` (`actual`, `predicted`,
 * `rows`). A partial one has the folds that were finished.
 */
reducta_status reducta_validate(const reducta_table *table,
                                const reducta_options *options,
                                reducta_frame **out,
                                reducta_error **error);

/**
 * Classifies the rows of a table, with the options of `model-predict`, as a table of `prediction` and `fallback`. The
 * option `probabilities` adds `probability_LABEL` for each class in order, and `reasons` adds `reason`, a list of texts.
 * Columns match by name and values by label.
 */
reducta_status reducta_model_predict(const reducta_model *model,
                                     const reducta_table *table,
                                     const reducta_options *options,
                                     reducta_frame **out,
                                     reducta_error **error);

/**
 * A record of the kind of `model`, its `size` in rules, leaves or kept rows, its `body` (`rules`, `tree` or `rows`), the
 * table `classes` (`class`, `rows`), the `attributes`, the `identifiers` that were left out, `seed`, `alpha`,
 * `complete`, `stop` and `cuts`.
 */
reducta_status reducta_model_info(const reducta_model *model,
                                  reducta_frame **out,
                                  reducta_error **error);

/**
 * A table with a row for each rule: `conditions`, `decision`, `weight`, `matched`, `support` and `confidence`. It is an
 * error unless the model's `body` is `rules`.
 */
reducta_status reducta_model_rules(const reducta_model *model, reducta_frame **out, reducta_error **error);

/**
 * A table of each `attribute` that classifying reads. New rows need no other column.
 */
reducta_status reducta_model_used_attributes(const reducta_model *model, reducta_frame **out, reducta_error **error);

/**
 * A copy of the model's tree, to walk or to draw. It is an error unless the model's `body` is `tree`.
 */
reducta_status reducta_model_tree(const reducta_model *model, reducta_tree **out, reducta_error **error);

/**
 * The model as `text`, `json` or `csv`, or its tree as `svg` or `dot`. Free the result with `reducta_text_free`.
 */
reducta_status reducta_model_render(const reducta_model *model, const char *format, char **out, reducta_error **error);

/**
 * The model as text that `reducta_model_load` reads back. Free it with `reducta_text_free`.
 */
reducta_status reducta_model_save(const reducta_model *model, char **out, reducta_error **error);

/**
 * Reads the `length` bytes of a saved model. Bytes that were cut short or edited, or are from a newer version, are an
 * error.
 */
reducta_status reducta_model_load(const char *bytes, size_t length, reducta_model **out, reducta_error **error);

/**
 * Saves the model to a file. An existing one is replaced only once the new one is whole.
 */
reducta_status reducta_model_write(const reducta_model *model, const char *path, reducta_error **error);

/**
 * Loads a model from a file.
 */
reducta_status reducta_model_read(const char *path, reducta_model **out, reducta_error **error);

/**
 * Frees a model.
 */
void reducta_model_free(reducta_model *model);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* REDUCTA_H */
