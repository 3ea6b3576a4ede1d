mod graphs;
mod robustness;
mod shrinking;
