#include "kit/options.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <iostream>
#include <sstream>

#include "kit/program.hpp"

namespace chaoscrypt::kit {
namespace {

namespace po = boost::program_options;

/// NaN fails the comparisons.
template <class Number>
bool readNumber(std::string_view text, Number& value, Number least, Number most) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && value >= least && value <= most;
}

template <class Number>
std::string range(const char* kind, Number least, Number most) {
  std::ostringstream words;
  words << kind << " from " << least << " to " << most;
  return words.str();
}

}  // namespace

Options::Options(std::string usage, std::string examples)
    : usage_(std::move(usage)), examples_(std::move(examples)) {}

void Options::flag(const std::string& name, bool& value, const std::string& help) {
  options_.push_back({name, "", help, "", [&value](const std::string&) { return value = true; }});
}

void Options::text(const std::string& name, const std::string& placeholder, std::string& value,
                   const std::string& help) {
  options_.push_back({name, placeholder, help, "a value",
                      [&value](const std::string& word) { return !(value = word).empty(); }});
}

void Options::list(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
                   const std::string& help) {
  options_.push_back({name, placeholder, help, "a value",
                      [&values](const std::string& word) { return !values.emplace_back(word).empty(); },
                      true});
}

void Options::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                     const std::string& help) {
  std::string all;
  for (const std::string& one : choices) all += (all.empty() ? "" : "|") + one;
  options_.push_back({name, all, help, "one of " + all, [&value, choices](const std::string& word) {
                        return std::count(choices.begin(), choices.end(), value = word) > 0;
                      }});
}

void Options::integer(const std::string& name, int& value, int least, int most, const std::string& help) {
  options_.push_back(
      {name, "N", help, range("a whole number", least, most),
       [&value, least, most](const std::string& word) { return readNumber(word, value, least, most); }});
}

void Options::integer(const std::string& name, std::int64_t& value, std::int64_t least, std::int64_t most,
                      const std::string& help) {
  options_.push_back(
      {name, "N", help, range("a whole number", least, most),
       [&value, least, most](const std::string& word) { return readNumber(word, value, least, most); }});
}

void Options::real(const std::string& name, double& value, double least, double most,
                   const std::string& help) {
  options_.push_back(
      {name, "X", help, range("a number", least, most),
       [&value, least, most](const std::string& word) { return readNumber(word, value, least, most); }});
}

void Options::size(const std::string& name, int& width, int& height, int most, const std::string& help) {
  options_.push_back(
      {name, "WxH", help, range("WxH, each", 1, most), [&width, &height, most](std::string_view word) {
         const std::size_t x = word.find_first_of("xX");
         return x != std::string_view::npos && readNumber(word.substr(0, x), width, 1, most) &&
                readNumber(word.substr(x + 1), height, 1, most);
       }});
}

bool Options::parse(int argc, const char* const* argv) try {
  po::options_description described("Options", 110, 60);
  for (const Option& option : options_) {
    if (option.placeholder.empty()) {
      described.add_options()(option.name.c_str(), option.help.c_str());
    } else {
      described.add_options()(option.name.c_str(), po::value<std::string>()->value_name(option.placeholder),
                              option.help.c_str());
    }
  }
  described.add_options()("help,h", "show this text")("version", "show the version");
  // An abbreviation would stop working when a later option shares it.
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  for (const po::option& found :
       po::command_line_parser(argc, argv).options(described).style(style).run().options) {
    const std::string& name = found.string_key;
    const std::string word = found.value.empty() ? "" : found.value[0];
    if (name == "help") {
      std::cout << usage_ << "\n\n" << described << (examples_.empty() ? "" : "\n" + examples_ + "\n");
      return false;
    }
    if (name == "version") {
      std::cout << "chaoscrypt " CHAOSCRYPT_VERSION "\n";
      return false;
    }
    if (found.position_key >= 0) {
      if (words_ == nullptr) throw po::error("'" + word + "' belongs to no option");
      words_->push_back(word);
      continue;
    }
    const Option& option = *std::find_if(options_.begin(), options_.end(), [&name](const Option& each) {
      return each.name.substr(0, each.name.find(',')) == name;
    });
    if (!given_.insert(name).second && !option.repeats) throw po::error("--" + name + " is given twice");
    if (!option.read(word))
      throw po::error(std::string("--")
                          .append(name)
                          .append(" takes ")
                          .append(option.expected)
                          .append(", not '")
                          .append(word)
                          .append("'"));
  }
  return true;
} catch (const po::error& error) {
  throw Failure(kUsageStatus, std::string(error.what()) + ". See --help.");
}

}  // namespace chaoscrypt::kit
