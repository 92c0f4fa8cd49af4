# cmake -DHEADER=h -DNAME=n -DOUTPUT=f -DINPUTS=a|b -P embed.cmake: the inputs' bytes, joined, as the std::string_view n().
string(REPLACE "|" ";" inputs "${INPUTS}")
set(bytes "")
foreach(input IN LISTS inputs)
  file(READ "${input}" content HEX)
  string(APPEND bytes "${content}0a")
endforeach()
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
file(WRITE "${OUTPUT}" "#include \"${HEADER}\"
std::string_view soctwin::${NAME}() {
    static const char bytes[] = \"${escaped}\";
    return {bytes, sizeof bytes - 1};
}
")
