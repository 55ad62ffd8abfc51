// Takes paths apart, and joins them.
#pragma once

#include <algorithm>
#include <string>

/// The parts of a path, from its text alone.
namespace chaoscrypt {

inline std::string fileNameOf(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

inline std::string folderOf(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<std::size_t>(slash, 1));
}

inline std::string inFolder(const std::string& folder, const std::string& name) {
  return folder.empty() || folder.back() == '/' ? folder + name : folder + '/' + name;
}

/// With its dot and in lower case, or empty.
inline std::string extensionOf(const std::string& path) {
  const std::string name = fileNameOf(path);
  const std::size_t dot = name.rfind('.');
  std::string extension = dot == std::string::npos || dot == 0 ? "" : name.substr(dot);
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

inline std::string withoutExtension(const std::string& path) {
  return path.substr(0, path.size() - extensionOf(path).size());
}

}  // namespace chaoscrypt
