package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import java.util.SplittableRandom;

/**
 * Builds hub labels by pruned landmark labelling: each corner in turn becomes a hub of the corners whose shortest path
 * to it is not covered by an earlier hub. Labels stay short when the corners on the most paths come first, so each
 * round samples the uncovered paths and picks the corners that lie on most of them.
 */
final class HubLabelBuilder {
    private static final int SAMPLE_NODES_PER_CORNER = 4;

    private final IndexBudget budget;
    private final MutableHubLabels labels;
    private final PrunedDijkstraTree tree;
    private final ShortestPathSample sample;
    private final int sampleSize;
    private final boolean[] isHub;
    private final SplittableRandom random = new SplittableRandom(0);
    private int hubCount;

    private HubLabelBuilder(VisibilityGraph graph, IndexBudget budget) {
        this.budget = budget;
        int corners = graph.size();
        sampleSize = SAMPLE_NODES_PER_CORNER * corners;
        budget.spend(0, (long) (sampleSize + corners) * ShortestPathSample.BYTES_PER_NODE);
        labels = new MutableHubLabels(corners);
        tree = new PrunedDijkstraTree(graph, labels, budget);
        sample = new ShortestPathSample(corners, sampleSize + corners);
        isHub = new boolean[corners];
    }

    static MutableHubLabels label(VisibilityGraph graph, IndexBudget budget) {
        var builder = new HubLabelBuilder(graph, budget);
        while (builder.hubCount < graph.size()) {
            builder.round();
        }
        return builder.labels;
    }

    private void round() {
        var candidates = new IntList();
        for (int corner = 0; corner < isHub.length; corner++) {
            if (!isHub[corner]) {
                candidates.add(corner);
            }
        }
        sample.clear();
        for (int trees = 0; trees < candidates.size() && sample.size() < sampleSize; trees++) {
            tree.grow(candidates.get(random.nextInt(candidates.size())));
            sample.add(tree);
        }
        sample.rank(candidates);
        for (int left = Math.min(candidates.size(), 2 + hubCount); left > 0; left--) {
            addHub(sample.takeBest());
        }
    }

    private void addHub(int hub) {
        tree.grow(hub);
        long bytes = 0;
        for (int i = 0; i < tree.members.size(); i++) {
            int corner = tree.members.get(i);
            bytes += labels.add(corner, hubCount, tree.distances[corner], tree.parents[corner]);
        }
        budget.spend(0, bytes);
        isHub[hub] = true;
        hubCount++;
    }
}
