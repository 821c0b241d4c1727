package dev.ninegrid.map.model;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Properties as a flat map. It is a view, so that objects share what they inherit instead of each holding a copy. */
final class FlatPropertyMap extends AbstractMap<String, String> {
    private final CustomProperties properties;

    FlatPropertyMap(CustomProperties properties) {
        this.properties = properties;
    }

    @Override
    public @Nullable String get(Object key) {
        CustomProperties.Property value = key instanceof String path ? properties.find(path) : null;
        return value == null || value.whole().isEmpty() ? null : value.whole();
    }

    @Override
    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        Map<String, String> texts = new TreeMap<>();
        collect("", properties, texts);
        return Collections.unmodifiableMap(texts).entrySet();
    }

    private void collect(String prefix, CustomProperties level, Map<String, String> texts) {
        level.effective().forEach((key, value) -> {
            texts.compute(prefix + key, (path, earlier) -> get(path));
            collect(prefix + key + ".", value.members(), texts);
        });
    }
}
