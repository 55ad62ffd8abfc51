#include "shell/arguments.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <sstream>

#include "shell/command.hpp"

namespace chaoscrypt::apps {
namespace {

namespace po = boost::program_options;

std::vector<po::option> parse(const std::string& command, const Options& options,
                              const std::vector<std::string>& words) {
  po::options_description description;
  for (const Option& option : options) {
    const std::string names = option.name + (option.letter != 0 ? std::string{',', option.letter} : "");
    // The description owns the value. Without one, it makes a switch.
    if (option.value != nullptr) {
      description.add_options()(names.c_str(), new po::untyped_value(false));
    } else {
      description.add_options()(names.c_str(), "");
    }
  }
  const std::string wayOut = " `" + invocation(command) + " --help` lists the options.";
  try {
    // Guessing would take `--passphrase secret` for --passphrase-file.
    return po::command_line_parser(words)
        .options(description)
        .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    const std::string word = error.get_option_name();
    const std::string name = word.substr(0, word.rfind("--", 0) == 0 ? word.find('=') : 2);
    if (name == "--passphrase" || name == "--password" || name == "--key") {
      throw Failure(Status::Usage, name +
                                       ": no secret goes on the command line, where other users can read it. "
                                       "Give --key-file or --passphrase-file, or neither to be asked.");
    }
    throw Failure(Status::Usage,
                  name + ": not an option of " + (command.empty() ? program().name : command) + "." + wayOut);
  } catch (const po::error& error) {
    throw Failure(Status::Usage, error.what() + ("." + wayOut));
  }
}

void checkValue(const Option& option, const std::string& value) {
  const std::string name = std::string("--") + option.name;
  // An unset shell variable must not turn `--mask "$m"` into no mask.
  if (value.empty()) throw Failure(Status::Usage, name + ": its value is empty.");
  const std::string choices = option.value;
  if (choices.find('|') == std::string::npos) return;
  if (value.find('|') != std::string::npos ||
      ('|' + choices + '|').find('|' + value + '|') == std::string::npos)
    throw Failure(Status::Usage, name + " " + value + ": the choices are " + choices + ".");
}

/// NaN fails the comparisons.
template <class Number>
bool readNumber(std::string_view text, Number& value, Number least, Number most) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && value >= least && value <= most;
}

template <class Number>
[[noreturn]] void refuseValue(const std::string& name, const std::string& text, const char* kind,
                              Number least, Number most) {
  std::ostringstream message;
  message << "--" << name << " takes " << kind << " from " << least << " to " << most << ", not '" << text
          << "'.";
  throw Failure(Status::Usage, message.str());
}

}  // namespace

Options joined(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Arguments::Arguments(const std::string& command, const Options& options,
                     const std::vector<std::string>& words) {
  const Options known = joined({options, {{"help", nullptr, "", 'h'}}});
  for (const po::option& given : parse(command, known, words)) {
    const auto option = std::find_if(known.begin(), known.end(), [&](const Option& candidate) {
      return given.string_key == candidate.name;
    });
    const std::string value = given.value.empty() ? "" : given.value.front();
    if (option == known.end()) {
      operands_.push_back(value);
      continue;
    }
    if (option->value != nullptr) {
      checkValue(*option, value);
      if (has(option->name) && (option->traits & kRepeatable) == 0)
        throw Failure(Status::Usage, "--" + given.string_key + ": give it only once.");
    }
    values_[option->name].push_back(value);
    if ((option->traits & kReadsFile) != 0) filesRead_.push_back(value);
  }
  const auto pipes = [](const std::vector<std::string>& paths) {
    return std::count(paths.begin(), paths.end(), "-") + std::count(paths.begin(), paths.end(), "/dev/stdin");
  };
  if (pipes(operands_) + pipes(filesRead_) > 1)
    throw Failure(Status::Usage, "standard input can be read only once. Name a file in place of one `-`.");
}

std::string Arguments::text(const std::string& name) const {
  return has(name) ? values_.at(name).front() : "";
}

std::vector<std::string> Arguments::texts(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least,
                                               std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  std::int64_t value = 0;
  if (!readNumber(text(name), value, least, most))
    refuseValue(name, text(name), "a whole number", least, most);
  return value;
}

std::optional<double> Arguments::real(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  double value = 0;
  if (!readNumber(text(name), value, least, most)) refuseValue(name, text(name), "a number", least, most);
  return value;
}

std::optional<std::pair<int, int>> Arguments::size(const std::string& name, int most) const {
  if (!has(name)) return std::nullopt;
  const std::string word = text(name);
  const std::size_t x = word.find_first_of("xX");
  std::pair<int, int> sides;
  if (x == std::string::npos || !readNumber(word.substr(0, x), sides.first, 1, most) ||
      !readNumber(word.substr(x + 1), sides.second, 1, most))
    refuseValue(name, word, "WxH, each", 1, most);
  return sides;
}

void Arguments::allowOnly(bool allowed, const Options& group, const char* condition) const {
  for (const Option& option : group) {
    if (!allowed && has(option.name))
      throw Failure(Status::Usage, std::string("--") + option.name + " goes only with " + condition + ".");
  }
}

void Arguments::exclude(const std::string& name, std::initializer_list<const char*> others) const {
  const auto* const other =
      std::find_if(others.begin(), others.end(), [this](const char* option) { return has(option); });
  if (has(name) && other != others.end())
    throw Failure(Status::Usage, "--" + name + " and --" + *other + " do not go together. Give one of them.");
}

void Arguments::depend(const std::string& name, const std::string& other) const {
  if (has(name) && !has(other)) throw Failure(Status::Usage, "--" + name + " needs --" + other + ".");
}

}  // namespace chaoscrypt::apps
