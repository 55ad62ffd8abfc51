// Reads a command line. Boost stays inside one file, as it is slow to compile.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace chaoscrypt::apps {

enum OptionTrait : std::uint8_t {
  kRepeatable = 1,
  kReadsFile = 2,  ///< Its value names a file that the command reads, or "-".
};

struct Option {
  const char* name;
  const char* value;  ///< Such as "FILE", or "png|tiff" for a choice; null for a switch.
  const char* help;
  char letter = 0;  ///< The short form.
  int traits = 0;
};
using Options = std::vector<Option>;

Options joined(std::initializer_list<Options> groups);

/// A command's words. Every fault in them is a Failure with status Usage.
class Arguments {
 public:
  /// Each command also takes --help.
  Arguments(const std::string& command, const Options& options, const std::vector<std::string>& words);

  /// The words that are not options.
  const std::vector<std::string>& operands() const { return operands_; }
  /// The values of the options that name a file to read. No output may replace one.
  const std::vector<std::string>& filesRead() const { return filesRead_; }
  bool has(const std::string& name) const { return values_.count(name) > 0; }
  /// Empty if the option is absent; an empty value is refused.
  std::string text(const std::string& name) const;
  std::vector<std::string> texts(const std::string& name) const;
  /// Each is none if the option is absent, and refuses a value outside its range.
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t least, std::int64_t most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  /// WxH, each from 1 to `most`.
  std::optional<std::pair<int, int>> size(const std::string& name, int most) const;

  /// The same for a variable that holds the default.
  template <class Number>
  void read(const std::string& name, Number& value, std::common_type_t<Number> least,
            std::common_type_t<Number> most) const {
    if (!has(name)) return;
    if constexpr (std::is_integral_v<Number>) {
      value = static_cast<Number>(integer(name, least, most).value_or(0));
    } else {
      value = static_cast<Number>(real(name, least, most).value_or(0));
    }
  }

  /// Refuses `name` together with any of `others`.
  void exclude(const std::string& name, std::initializer_list<const char*> others) const;
  /// Refuses `name` without `other`.
  void depend(const std::string& name, const std::string& other) const;
  /// Refuses all of a group unless `allowed`. `condition` ends the sentence "--name goes only with".
  void allowOnly(bool allowed, const Options& group, const char* condition) const;

 private:
  std::vector<std::string> operands_;
  std::vector<std::string> filesRead_;
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace chaoscrypt::apps
