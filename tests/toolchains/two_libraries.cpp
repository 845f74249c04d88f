// Runs every_kernel.cu from two shared libraries, in each of which its `main` has another name.
int check_int_library();
int check_long_library();

int main() { return check_int_library() + check_long_library() + check_int_library(); }
