/* The calls of the C API that R can make. This list is included wherever its lines are to be expanded.
 *
 * HANDLE(x) declares the handle type reducta_x. CALLn(result, name, n arguments) makes reducta_name reachable as
 * checked(.Call(C_name, ...)). binding.h has the kinds of results and arguments. */

HANDLE(builder)
HANDLE(options)
HANDLE(table)
CALL0(frame, options_describe)
CALL2(options, options_extract, options, string)
CALL2(table, builder_finish, builder, options)
CALL2(table, table_from_discernibility_matrix, matrix, names)
CALL1(frame, table_cuts, table)
CALL2(frame, describe, table, options)

HANDLE(reducts)
CALL2(frame, find_core, table, options)
CALL3(frame, check_attributes, table, strings, options)
CALL2(reducts, find_reducts, table, options)
CALL3(reducts, stream_reducts, table, options, visitor)
CALL2(reducts, find_clauses, table, options)
CALL1(frame, reducts_info, reducts)

CALL2(frame, find_bounds, table, options)
CALL2(frame, find_proof, table, options)
CALL3(frame, verify_proof, table, bytes, options)
CALL2(frame, find_characteristic, table, options)
CALL2(frame, canonical_frame, table, options)
CALL2(frame, set_cover, table, options)

HANDLE(tree)
CALL2(tree, build_tree, table, options)
CALL1(frame, tree_info, tree)
CALL1(frame, tree_nodes, tree)
CALL1(frame, tree_branches, tree)
CALL1(frame, tree_counts, tree)
CALL1(frame, tree_used_attributes, tree)
CALL1(frame, tree_layout, tree)
CALL3(answers, tree_predict, tree, table, options)
CALL2(frame, tree_query, tree, index)
CALL3(index, tree_answer, tree, index, string)
CALL2(index, tree_confirm, tree, index)
CALL4(index, tree_counterexample, tree, index, string, string)
CALL2(text, tree_render, tree, string)
CALL1(tree, tree_load, bytes)

CALL2(table, problem_table, string, options)
CALL2(tree, problem_tree, string, options)
CALL2(frame, problem_facts, string, options)
CALL3(frame, recognise_gates, string, options, device)
CALL2(frame, find_system, table, options)

HANDLE(family)
CALL2(family, find_family, table, options)
CALL1(frame, family_info, family)
CALL2(tree, family_tree, family, string)

HANDLE(front)
CALL2(front, find_front, table, options)
CALL1(frame, front_info, front)
CALL2(tree, front_tree, front, index)

HANDLE(rules)
CALL2(rules, find_rules, table, options)
CALL3(rules, tree_rules, tree, table, options)
CALL1(frame, rules_info, rules)
CALL1(frame, rules_frame, rules)
CALL1(frame, rules_conditions, rules)
CALL1(frame, rules_used_attributes, rules)
CALL2(rules, rules_filter, rules, options)
CALL2(rules, rules_select, rules, indices)
CALL3(answers, rules_predict, rules, table, options)
CALL2(text, rules_render, rules, string)
CALL1(rules, rules_load, bytes)

CALL2(frame, find_dynamic, table, options)
CALL2(rules, find_dynamic_rules, table, options)

CALL2(text, shard_reducts, table, options)
CALL2(text, shard_dynamic, table, options)
CALL2(reducts, merge_reducts, strings, options)
CALL2(frame, merge_dynamic, strings, options)

HANDLE(regions)
CALL2(regions, find_regions, table, options)
CALL2(regions, build_hierarchy, table, options)
CALL1(frame, regions_info, regions)
CALL2(frame, regions_sets, regions, index)
CALL2(frame, regions_atoms, regions, index)
CALL1(frame, regions_members, regions)
CALL3(frame, regions_predict, regions, table, options)

HANDLE(model)
CALL2(model, fit, table, options)
CALL2(frame, validate, table, options)
CALL3(answers, model_predict, model, table, options)
CALL1(frame, model_info, model)
CALL1(frame, model_rules, model)
CALL1(frame, model_used_attributes, model)
CALL1(tree, model_tree, model)
CALL2(text, model_render, model, string)
CALL1(model, model_load, bytes)

#undef HANDLE
#undef CALL0
#undef CALL1
#undef CALL2
#undef CALL3
#undef CALL4
