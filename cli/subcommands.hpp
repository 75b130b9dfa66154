// Each NAME_command.cpp adds one subcommand. A subcommand works in its CLI11 callback, and fails by
// throwing a std::exception whose message is ready to print.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace weft::cli {

// What follows `--` in a command that runs a program.
const std::vector<std::string>& program_arguments();

void add_cc_command(CLI::App& app, int& exit_status);
void add_dis_command(CLI::App& app, int& exit_status);
void add_new_command(CLI::App& app, int& exit_status);
void add_timing_command(CLI::App& app, int& exit_status);
void add_run_command(CLI::App& app, int& exit_status);
void add_debug_command(CLI::App& app, int& exit_status);
void add_fit_command(CLI::App& app, int& exit_status);
void add_node_command(CLI::App& app, int& exit_status);
void add_generate_command(CLI::App& app, int& exit_status);
void add_synth_command(CLI::App& app, int& exit_status);
void add_load_command(CLI::App& app, int& exit_status);
void add_ram_image_command(CLI::App& app, int& exit_status);
void add_boot_image_command(CLI::App& app, int& exit_status);
void add_topo_command(CLI::App& app, int& exit_status);
void add_link_command(CLI::App& app, int& exit_status);

}  // namespace weft::cli
