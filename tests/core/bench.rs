use crate::{finish, program};

/// The signature of how the engine plays. A commit that changes it carries a match result.
const NODES: &str = "683274";

#[test]
fn the_bench_counts_the_same_nodes_with_any_kernel() {
    for kernel in ["", "scalar"] {
        let out = finish(program().arg("bench").env("CHUHE_SIMD", kernel)).success();
        let words: Vec<_> = out.split_whitespace().collect();
        assert!(matches!(words[..], [NODES, "nodes", _, "nps"]), "{out}");
    }
}

#[test]
fn a_kernel_that_the_cpu_lacks_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    finish(program().arg("bench").env("CHUHE_SIMD", foreign))
        .assert_refused("this CPU can run only: scalar");
}
