import { defineComponent, h } from "vue";

export const inbox = defineComponent(() => () => h("p", "Nothing to sort."));
