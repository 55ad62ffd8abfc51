#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace chaoscrypt::kit {

/// A command line. Each option writes to a variable that holds its default. A name is "long" or "long,s". Bad
/// input throws a Failure with kUsageStatus. Boost stays inside one file, as it is slow to compile.
class Options {
 public:
  /// `usage` comes before the list of options in --help, and `examples` after it.
  explicit Options(std::string usage, std::string examples = "");

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, const std::string& placeholder, std::string& value,
            const std::string& help);
  /// May be repeated.
  void list(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
            const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void integer(const std::string& name, int& value, int least, int most, const std::string& help);
  void integer(const std::string& name, std::int64_t& value, std::int64_t least, std::int64_t most,
               const std::string& help);
  void real(const std::string& name, double& value, double least, double most, const std::string& help);
  /// WxH, each from 1 to `most`.
  void size(const std::string& name, int& width, int& height, int most, const std::string& help);
  /// The words that belong to no option. Without this, any is refused.
  void positionals(std::vector<std::string>& words) { words_ = &words; }

  /// Returns false once it has printed --help or --version.
  bool parse(int argc, const char* const* argv);
  /// By its long name.
  bool given(const std::string& name) const { return given_.count(name) > 0; }

 private:
  struct Option {
    std::string name;
    std::string placeholder;  // Empty for a flag.
    std::string help;
    std::string expected;  // What `read` accepts, in words.
    std::function<bool(const std::string&)> read;
    bool repeats = false;
  };

  std::string usage_;
  std::string examples_;
  std::vector<Option> options_;
  std::vector<std::string>* words_ = nullptr;
  std::set<std::string> given_;
};

}  // namespace chaoscrypt::kit
