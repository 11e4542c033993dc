// The orders' machines and their ports, which are no part of the first load.
import { required, type Ports } from '../../model/ports/ports';
import type { InOrders } from './form/order-form.machine';
import { createOrdersScreenMachine, type OrdersScreenMachine } from './orders-screen.machine';
import {
  createCustomerPanelMachine,
  type CustomerPanelMachine,
} from './panel/customer-panel.machine';

async function withOrders(ports: Ports): Promise<InOrders> {
  const { loadOrders, loadProducts } = required(ports.extended);
  const [orders, products] = await Promise.all([loadOrders(), loadProducts()]);
  return { ...ports, orders, products };
}

export const loadScreen = async (ports: Ports): Promise<OrdersScreenMachine> =>
  createOrdersScreenMachine(await withOrders(ports));

export const loadPanel = async (ports: Ports): Promise<CustomerPanelMachine> =>
  createCustomerPanelMachine(await withOrders(ports));
