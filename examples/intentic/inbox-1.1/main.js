import { defineComponent, h, ref } from "vue";

const waiting = ref(0);

export const inbox = defineComponent(() => () => h("p", `${waiting.value} notes to sort.`));
