// What the parts of chaoscrypt._files share. `options` are keywords that _task.py has checked.
#pragma once

#include "job/picture/hide.hpp"
#include "job/picture/search.hpp"
#include "shared/shared.hpp"

namespace chaoscrypt::python {

/// A name can be any bytes.
inline std::string textOf(nb::handle bytes) {
  return std::string(spanOf(nb::cast<nb::bytes>(bytes)).text());
}

inline std::string text(const nb::dict& options, const char* name, const char* otherwise = "") {
  return options.contains(name) ? textOf(options[name]) : otherwise;
}

inline std::vector<std::string> texts(const nb::dict& options, const char* name) {
  std::vector<std::string> all;
  for (const nb::handle each : options.get(name, nb::list())) all.push_back(textOf(each));
  return all;
}

/// Leaves the job's default where the keyword was not given.
template <class Number>
void read(const nb::dict& options, const char* name, Number& number) {
  if (options.contains(name)) number = nb::cast<Number>(options[name]);
}

/// An Error that `work` throws about no particular file then names this one.
template <class Work>
auto about(const std::string& name, Work&& work) try {
  return work();
} catch (const FileError&) {
  throw;
} catch (const Error& error) {
  throw FileError(name, error.what(), error.code(), error.remedy());
}

imageio::ReadOptions readOptionsFrom(const nb::dict& options);
std::optional<imageio::OutputFormat> formatFrom(const nb::dict& options);
job::HideOptions hideOptionsFrom(const nb::dict& options);
/// `pictures` are all that labels could belong to.
job::Search searchFrom(const nb::dict& options, std::vector<std::string> pictures);
job::Cover coverFrom(const nb::dict& options, const job::Search& search);

}  // namespace chaoscrypt::python
