// Stands in a bundle for a package that no code path of Corefer calls.
